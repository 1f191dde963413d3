"""A page in the browser, with every request and error that it made."""


def opened(browser, path, width=1280):
    page, seen = browser.new_page(viewport={"width": width, "height": 800}), []
    page.on("request", lambda request: seen.append(request.url))
    page.on("console", lambda message: seen.append(message.text))
    page.on("pageerror", lambda error: seen.append(str(error)))
    page.goto(path.as_uri())
    return page, [each for each in seen if not each.startswith("data:") and each != path.as_uri()]
