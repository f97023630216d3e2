import { ConnectorError } from "../../connectors/connector.js";
import { website } from "../../connectors/website/website.js";
import type { WebsiteSettings } from "../../settings/websites.js";
import type { Diagnosis } from "./diagnosis.js";

/** Fetches a few pages of each site in the settings. */
export function diagnoseWebsites({ sites, timeoutMs }: WebsiteSettings): Promise<Diagnosis[]> {
  const subject = "Docs";
  return Promise.all(
    sites.map(async (site): Promise<Diagnosis> => {
      try {
        await website(site, { timeoutMs }).probe();
        return { subject, state: "ok", text: `The first pages of ${site.name} can be read.` };
      } catch (error) {
        if (!(error instanceof ConnectorError)) throw error;
        return { subject, state: "failed", text: `${site.name} could not be read. ${error.message}` };
      }
    }),
  );
}
