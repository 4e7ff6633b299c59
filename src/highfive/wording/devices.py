"""Naming a player's device, so that the GM can tell a lost phone from its replacement."""

PERSONAL_LINK = "Their personal link"
UNKNOWN_DEVICE = "A device"

# What a User-Agent holds, and what that means. Each borrows the words of those after it.
_BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "a Chromebook",
    "Macintosh": "a Mac or an iPad",
    "Linux": "Linux",
}


def device_name(user_agent: str) -> str:
    """`Safari on an iPhone`. It is made of our own words, whatever the header holds."""
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), "A program")
    system = next((name for mark, name in _SYSTEMS.items() if mark in user_agent), None)
    return f"{browser} on {system}" if system else browser
