import subprocess
import sys
from importlib.resources import files
from io import BytesIO

from PIL import ExifTags, Image, ImageDraw

from misfortune.budget import Budget
from misfortune.reading.inputs import Input
from misfortune.vocab.language import ENGLISH
from misfortune_bot.cogs.bestword import jobs
from misfortune_bot.cogs.bestword.rerun import Rerun
from misfortune_bot.locales.files import explain
from tests.bot.server import buttons, menus, parts, text
from tests.bot.test_bestword import attached, choose

PHOTO = ("photo.jpg", (files("misfortune_data") / "examples/photo.jpg").read_bytes())


def saved(picture, name="picture.png", **options):
    picture.save(file := BytesIO(), "PNG" if name.endswith("png") else "JPEG", **options)
    return name, file.getvalue()


def smudged():
    """Returns the photo with the T after CLOVER rubbed out."""
    picture = Image.open(BytesIO(PHOTO[1]))
    ImageDraw.Draw(picture).circle((642, 254), 26, picture.getpixel((675, 254)))
    return saved(picture)


def prefilled(form):
    return form.modal["components"][0]["component"]["value"]


async def test_a_photo_is_solved_with_its_own_words_and_marked_with_no_metadata(server):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Private"
    sideways = Image.open(BytesIO(PHOTO[1])).rotate(90, expand=True)
    reply = await server.say("!bestword", attachments=[saved(sideways, "IMG_1.jpg", exif=exif)])
    assert "Best word is jinx" in reply and "grid, 8 words" in reply
    assert "fortune\xa0**10** · row 9, column 7 ⬅" in reply and "C L O V E R T P M" in reply

    sent = await attached(server.last)
    marked = Image.open(BytesIO(sent["grid.jpg"]))
    assert marked.height > marked.width and not marked.getexif()
    assert b"Private" not in sent["grid.jpg"] and "best_IMG_1.txt" in sent

    await choose(server, "rows")
    assert "also finds jinx" in text(server.last) and "and 3 more." in text(server.last)
    assert (await attached(server.last))["grid.jpg"] != sent["grid.jpg"]


async def test_a_word_file_takes_the_place_of_the_printed_list(server):
    words = ("words.txt", b"clove\nfort\nhorse")
    assert "3 words" in await server.say("!bestword", attachments=[words, PHOTO])
    reply = await server.say("", reply_to=server.last, attachments=[("w.txt", b"love\nheel")])
    assert "2 words" in reply and "grid.jpg" in await attached(server.last)


async def test_doubtful_letters_are_shown_and_can_be_fixed_even_after_a_restart(server):
    upload = await server.bob.send(server.channel, "stuck", attachments=[smudged()])
    assert not server.posts()
    await server.alice.context_menu(server.channel, "Solve this grid", upload)
    assert "unsure of 1 letter, shown in lower case: row 1, column 7." in text(server.last)

    await server.restart()
    form = await server.press("Fix letters")
    first, *rest = prefilled(form).splitlines()
    assert first[:12] == "C L O V E R " and first[12].islower() and len(rest) == 8
    await server.alice.submit_modal(form, {"grid": "\n".join(["C L O V E R Y P M", *rest])})
    reply = text(server.last)
    assert "R Y P M" in reply and "unsure" not in reply and "8 words" in reply
    assert "grid.jpg" in await attached(server.last)
    assert max(len(getattr(part, "custom_id", None) or "") for part in parts(server.last)) <= 100

    await server.alice.submit_modal(await server.press("Fix letters"), {"grid": "\n".join(rest)})
    assert "8 x 9 grid" in text(server.last) and "grid.png" in await attached(server.last)
    assert menus(server.last)


async def test_a_picture_that_nobody_asked_about_is_never_downloaded(server, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    upload = await server.bob.send(server.channel, "look", attachments=[PHOTO])
    assert await server.say("", reply_to=upload, attachments=[PHOTO]) == ""


async def test_a_picture_that_cannot_be_solved_says_why_and_offers_the_form(server):
    for uploads, cause in [
        ([saved(Image.new("RGB", (300, 200), "white"))], "no grid of letters"),
        ([("cut.jpg", PHOTO[1][:9000])], "cut off"),
        ([("photo.png", b"BM\0\0")], "no picture that I can open"),
        ([saved(Image.new("1", (8000, 7000)))], "50 megapixels"),
        ([PHOTO, PHOTO], "must be a text file"),
    ]:
        reply = await server.say("!bestword", attachments=uploads)
        assert cause in reply and "Error:" not in reply and "Type a grid" in buttons(server.last)


def test_without_the_extra_the_reply_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "misfortune_bot.media.pictures.reader", raising=False)
    monkeypatch.setitem(sys.modules, "cv2", None)
    outcome = jobs.read_and_solve([Input(*PHOTO)], [], None, Rerun.begin(ENGLISH), Budget())
    assert '".[pictures]"' in explain(outcome.result)


def test_a_host_that_is_sent_no_picture_loads_none_of_the_reader():
    program = """
import sys
import misfortune_bot.app
from misfortune.budget import Budget
from misfortune_bot.cogs.bestword import jobs
from misfortune.grids.solution import Options
sent = [jobs.Input("g.txt", b"quiz\\nxobs")]
assert jobs.read_and_solve(sent, [], None, jobs.Rerun(Options()), Budget()).result.found
assert not {"numpy", "cv2", "onnxruntime", "rapidocr"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
