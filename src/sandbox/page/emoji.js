const PAIRS = `+1 👍 -1 👎 thumbsup 👍 thumbsdown 👎 white_check_mark ✅ heavy_check_mark ✔️ ballot_box_with_check ☑️
  x ❌ warning ⚠️ no_entry ⛔ no_entry_sign 🚫 octagonal_sign 🛑 question ❓ grey_question ❔ exclamation ❗
  information_source ℹ️ raised_hand ✋ raising_hand 🙋 wave 👋 eyes 👀 pray 🙏 tada 🎉 smile 😄 heart ❤️
  slightly_smiling_face 🙂 thinking_face 🤔 large_green_circle 🟢 large_yellow_circle 🟡 red_circle 🔴
  large_orange_circle 🟠 large_blue_circle 🔵 large_purple_circle 🟣 white_circle ⚪ black_circle ⚫
  hourglass ⌛ hourglass_flowing_sand ⏳ clock1 🕐 alarm_clock ⏰ calendar 📆 date 📅 lock 🔒 unlock 🔓 key 🔑
  mag 🔍 bulb 💡 memo 📝 pencil 📝 pencil2 ✏️ page_facing_up 📄 book 📖 books 📚 clipboard 📋 paperclip 📎 link 🔗
  file_folder 📁 open_file_folder 📂 wastebasket 🗑️ wrench 🔧 hammer_and_wrench 🛠️ gear ⚙️ shield 🛡️ scales ⚖️
  bell 🔔 mega 📣 loudspeaker 📢 speech_balloon 💬 envelope ✉️ email ✉️ inbox_tray 📥 outbox_tray 📤 ticket 🎫
  package 📦 bar_chart 📊 chart_with_upwards_trend 📈 rotating_light 🚨 construction 🚧 triangular_flag_on_post 🚩
  arrows_counterclockwise 🔄 leftwards_arrow_with_hook ↩️ arrow_right ➡️ arrow_left ⬅️ sparkles ✨ rocket 🚀
  robot_face 🤖 bust_in_silhouette 👤 busts_in_silhouette 👥 pushpin 📌 dart 🎯 zap ⚡ star ⭐ fire 🔥 house 🏠`;

const words = PAIRS.split(/\s+/);
const EMOJI = new Map(words.flatMap((name, index) => (index % 2 ? [] : [[name, words[index + 1]]])));

/** Unknown names stay as they were typed, as in Slack. */
export function withEmoji(text) {
  return text.replace(/:([\w+-]+):/g, (typed, name) => EMOJI.get(name) ?? typed);
}
