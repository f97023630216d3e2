# Paste this at https://api.slack.com/apps: Create New App, From a manifest.
# It is set for Socket Mode. For HTTP or many workspaces, see docs/slack-setup.md.
display_information:
  name: SureSend
  description: Checks a support reply against your own docs, before it is sent or just after.
  background_color: "#14532d"
features:
  bot_user:
    display_name: SureSend
    always_online: true
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: true
  slash_commands:
    - command: /check
      description: Check a draft reply against your docs
      usage_hint: "[name=value] your draft | ? a question | help"
      should_escape: false
  shortcuts:
    - name: Check this draft
      type: message
      callback_id: check_draft
      description: Check this message against your docs, as a draft reply
    - name: Write a checked reply
      type: message
      callback_id: write_reply
      description: Write a reply to this customer's message, and check it
oauth_config:
  scopes:
    bot:
      - commands # /check and the two shortcuts
      - chat:write # Cards, notices and approved replies
      - chat:write.customize # The agent's name on an approved reply
      - users:read # Who is a guest, an outsider or an admin
      - users:read.email # Matching people to doc owners and help-desk agents
      - usergroups:read # Docs' audiences
      - channels:read # Whether customers are in a channel
      - groups:read
      - channels:history # Announcement channels, and the customer channels that an admin has it watch
      - groups:history
      - files:read # Docs uploaded in App Home
settings:
  socket_mode_enabled: true
  interactivity:
    is_enabled: true
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_uninstalled
      - channel_shared
      - member_joined_channel
      - message.channels
      - message.groups
      - subteam_updated
      - team_join
      - user_change
  org_deploy_enabled: false
  token_rotation_enabled: false
