// mdBook's menus and tooltips in Chinese. It has no setting for them.
{
  /** @type {Record<string, string>} */
  const CHINESE = {
    Auto: "跟随系统",
    Light: "浅色",
    Rust: "米色",
    Coal: "炭黑",
    Navy: "深蓝",
    Ayu: "墨黑",
    "Change theme": "更换主题",
    Themes: "主题",
    "Table of contents": "目录",
    "Toggle Table of Contents": "显示或隐藏目录",
    "Page navigation": "翻页",
    "Previous chapter": "上一页",
    "Next chapter": "下一页",
    "Copy to clipboard": "复制",
  };
  for (const theme of document.querySelectorAll("button.theme"))
    theme.textContent = CHINESE[theme.textContent ?? ""];
  for (const name of ["title", "aria-label"]) {
    for (const element of document.querySelectorAll(`[${name}]`)) {
      const chinese = CHINESE[element.getAttribute(name) ?? ""];
      if (chinese) element.setAttribute(name, chinese);
    }
  }

  // So that a screen reader pronounces it as English, and a browser offers to translate it.
  document.querySelector("main:has(#english-only)")?.setAttribute("lang", "en");
}
