import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowboard.files.encoding import decode
from sticky_links.apple.packages import text_of
from sticky_links.apple.rewriting import appended, rewritten
from sticky_links.apple.rtf import BadRtf, read_text, tidy
from tests.support.paths import FIXTURES

FILES = sorted((FIXTURES / "apple-notes").glob("*/TXT.rtf"))
DOCUMENTS = [file.read_bytes().decode("cp1252") for file in FILES]
TEXTS = [
    "Harbour visit\nPhase 6: ask for the paper charts at the café 🛒\n\t•\trope\n\t•\tflares for 07-02\n"
    "See the tables (https://tides.example/north) and harbour.example",
    "Buoy sketch\n[attachment: Pasted Graphic.png]\nRed to port",
    "潮汐表\n港口 порт\n5 €",
    "Marina wifi\npassword: low-tide-0412\nNeeded for phase 5, token=ebb-and-flow",
    "",
]
SAVED = {
    "as written": lambda data: data,
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "CR": lambda data: data.replace(b"\n", b"\r"),
    "BOM": lambda data: data.decode("cp1252").encode("utf-8-sig"),
    "UTF-16": lambda data: data.decode("cp1252").encode("utf-16"),
    "padded": lambda data: b"\n" + data + b"\n\0",
}


def document(body, charset=0, page=1252):
    return rf"{{\rtf1\ansi\ansicpg{page}{{\fonttbl\f0\fnil Plain;\f1\fnil\fcharset{charset} Other;}}\f0 {body}}}"


@pytest.mark.parametrize("saved", SAVED)
def test_the_macs_files_read_as_their_text(saved):
    assert [text_of(SAVED[saved](file.read_bytes())) for file in FILES] == TEXTS


@pytest.mark.parametrize(
    ("charset", "codec", "text"),
    [
        (0, "cp1252", "€ é"),
        (77, "mac_roman", "é†"),
        (78, "shift_jis", "表示"),
        (79, "euc_kr", "항구"),
        (80, "gb2312", "港口"),
        (81, "big5", "許可"),
        (89, "mac_cyrillic", "Порт"),
        (128, "cp932", "ソ本"),
        (129, "cp949", "항구"),
        (136, "cp950", "許可"),
        (161, "cp1253", "λιμάνι"),
        (204, "cp1251", "порт"),
    ],
)
def test_each_font_has_its_own_character_set(charset, codec, text):
    escapes = "".join(f"\\'{byte:02x}" for byte in text.encode(codec))
    assert read_text(document(rf"\'e9{{\f1 {escapes}}}\'e9", charset)) == f"é{text}é"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"\u-10179?\u-8704?!", "😀!"),
        (r"{\uc0\u233 x}\u233 ?y", "éxéy"),
        (r"\uc2\u26412\'96\'7bz", "本z"),
        (r"\uc0\u55357 alone", "\ufffdalone"),
        ("\\f1 \\'83A\\'95\\\\\\'96\\{\\'93\n\\'fa", "ア表本日"),
        (r"C:\\pictures and /usr\\bin \{x\}", r"C:\pictures and /usr\bin {x}"),
        (r"\'1b[31mred\'07\uc0\u8238 ", "red"),
        ("{{\\NeXTGraphic Kärtchen \\{1\\}.pdf \\width1 \\height1\n}¬}.", "[attachment: Kärtchen {1}.pdf]."),
    ],
)
def test_escapes(body, text):
    assert read_text(document(body, 128)) == text


@pytest.mark.parametrize(("page", "text"), [(1252, "naïve “café” 5 €"), (1251, "порт"), (932, "アイ")])
def test_raw_bytes_are_read_in_the_code_page_and_outlive_an_edit(page, text):
    source = decode(document(text + "\\\nold", page=page).encode(f"cp{page}"))
    assert text_of(source.data) == f"{text}\nold"
    assert source.encode(rewritten(source.text, f"{text}\nnew")) == source.data.replace(b"old", b"new")


def test_a_font_without_a_character_set_uses_the_code_page():
    assert read_text(document(r"\'e4\'e0", page=1251)) == "да"


@pytest.mark.parametrize(
    "rtf",
    ["", "plain", DOCUMENTS[0][:-9], document("{" * 200 + "}" * 200), document(r"\u99999999 "), document(r"\uc ")],
)
def test_a_faulty_file_is_refused(rtf):
    with pytest.raises(BadRtf):
        read_text(rtf)


@pytest.mark.parametrize(("rtf", "text"), list(zip(DOCUMENTS, TEXTS, strict=True)), ids=range(5))
def test_the_same_text_gives_the_same_file(rtf, text):
    assert rewritten(rtf, text) == rtf


def test_only_the_changed_line_is_written_anew_and_in_its_style():
    assert rewritten(DOCUMENTS[0], TEXTS[0].replace("visit", "trip")) == DOCUMENTS[0].replace("visit", "trip")


def test_a_removed_line_still_turns_its_style_off():
    rtf = rewritten(DOCUMENTS[0], TEXTS[0].partition("\n")[2])
    assert "Harbour visit" not in rtf
    assert rtf.index(r"\b0") < rtf.index("Phase 6")


def test_changed_lines_keep_attachments_and_list_markers():
    assert "Look: {{\\NeXTGraphic Pasted Graphic.png " in rewritten(
        DOCUMENTS[1], "Look: [attachment: Pasted Graphic.png]"
    )
    assert rewritten(DOCUMENTS[0], TEXTS[0].replace("rope", "line\n\t•\tchain")).count("{\\listtext") == 3


texts = st.text(st.sampled_from("\\{}\n\t '0au-") | st.characters(exclude_characters="\uffff"), max_size=30).map(tidy)


@given(st.sampled_from(range(5)), texts)
def test_appended_text_reads_back_and_no_byte_is_lost(index, text):
    rtf = appended(DOCUMENTS[index], text)
    assert read_text(rtf) == TEXTS[index] + text
    assert rtf.startswith(DOCUMENTS[index][:-1])


@given(st.sampled_from(range(5)), st.data())
def test_any_edits_read_back(index, data):
    rtf = DOCUMENTS[index]
    for _ in range(2):
        text = "\n".join(data.draw(st.lists(st.sampled_from(read_text(rtf).split("\n")) | texts, max_size=7)))
        rtf = rewritten(rtf, text)
        assert read_text(rtf) == text
