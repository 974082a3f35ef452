// The texts on a page whose contrast with what lies behind them is below WCAG AA's 4.5.
() => {
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const over = ([red, green, blue, alpha = 1], below) => [red, green, blue].map((value, at) => value * alpha + below[at] * (1 - alpha));
  const behind = (element) => (element ? over(channels(getComputedStyle(element).backgroundColor), behind(element.parentElement)) : [255, 255, 255]);
  const linear = (value) => (value <= 10.31 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05;
  const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

  return [...document.querySelectorAll("#page :not(title, desc)")].filter(hasText).flatMap((element) => {
    const shape = element.closest("svg .node")?.querySelector("path");
    const ink = light(channels(getComputedStyle(element)[element.closest("svg") ? "fill" : "color"]));
    const ground = light(shape ? channels(getComputedStyle(shape).fill) : behind(element));
    return Math.max(ink / ground, ground / ink) < 4.5 ? [element.outerHTML.slice(0, 120)] : [];
  });
}
