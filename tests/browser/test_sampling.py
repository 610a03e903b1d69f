from playwright.sync_api import expect


def test_a_slider_reshapes_the_step_on_show_and_outlives_a_reload(visit):
    page = visit("sampling", logits="a 1, b 0", temperature="0.97", step="temperature")
    worked, slider = page.locator(".stage td.focus:visible"), page.get_by_role("slider", name="Temperature")
    expect(worked).to_have_text("0.737")  # 1 / (1 + exp(−1/T))
    for key, value in (("ArrowRight", "0.731"), ("ArrowRight", "0.713"), ("End", "0.502")):
        slider.press(key)
        expect(worked).to_have_text(value)
    page.wait_for_url("**temperature=100**")
    page.reload()
    expect(worked).to_have_text("0.502")
    page.get_by_role("button", name="Draws", exact=True).click()
    first = page.locator(".pointer").text_content()
    page.get_by_role("button", name="Draw again").click()
    expect(page.locator(".pointer")).not_to_have_text(first)
