import { type Modal, modal, plain, section } from "../text.js";
import { input } from "./inputs.js";

export const WEBSITE_ACTIONS = { add: "website.add", remove: "website.remove" } as const;

export function websiteForm(): Modal {
  const element = {
    type: "plain_text_input" as const,
    placeholder: plain("https://help.example.com/"),
    max_length: 300,
  };
  const hint = "Only pages under this address are read. They must open without a sign-in.";
  const blocks = [
    section("SureSend reads your help centre's pages as docs for everyone here, and keeps them up to date."),
    input("address", "Address", element, { hint, optional: false }),
  ];
  return modal("Add a website", blocks, { callbackId: WEBSITE_ACTIONS.add, submit: "Add" });
}

export function websiteAdded(): Modal {
  return modal("Add a website", [
    section("⏳ SureSend is reading its pages, and will message you when it has finished."),
  ]);
}
