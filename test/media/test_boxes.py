import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensor_tracker_ros.media import boxes
from tensor_tracker_ros.media.boxes import read_boxes

EXPECTED = [[10, 20, 30.5, 40], [np.nan] * 4, [-1, 21, 30, 42]]
SPELLINGS = {
    "clean": "10,20,30.5,40\nnan,nan,nan,nan\n-1,21,30,42\n",
    "mixed": "10\t20\t30.5\t40\nNaN NaN  NaN NaN\n-1, 21 30 42",
    "windows": "\ufeff10.0;20.0;30.5;40\r\n\r\nnan;nan;nan;nan\r\n-1;21;30;42;\r\n\r\n",
    "decimal commas": "x;y;Breite;Höhe\n10;20;30,5;40\n;;;\n-1;21;30;42\n",
    "decimal commas and tabs": "10\t20\t30,5\t40\n0\t0\t0\t0\n-1\t21\t30\t42\n",
    "title and padding": "Run 3,,,\n,,,\nx,y,w,h\n10,20,30.5,40\nNA,NA,NA,NA\n-1,21,30,42\n,,,\n",
    "quoted": '"x","y","w","h"\n"10","20","30.5","40"\n"","","",""\n"-1","21","30","42"\n',
    "comments": "# from a tool\n10,20,30.5,40 # start\nnan\n# gone\n-1,21,30,42\n",
    "reordered": 'note,H,W,Y (px),X (px)\n"a, b",40,30.5,20,10\nhidden,,,,\n,42,30,21,-1\n',
    "savetxt heading": "# y x h w\n2e1 1e1 4e1 3.05e1\nnan nan nan nan\n21 -1 42 30\n",
    "units": "h,w,y,x\npx,px,px,px\n40,30.5,20,10\nnan\n42,30,21,-1\n",
    "corners": "xmin,ymin,xmax,ymax\n10,20,40.5,60\n0,0,0,0\n-1,21,29,63\n",
    "centres": "x_center,y_center,width,height\n25.25,40,30.5,40\n,,,\n14,42,30,42\n",
    "numbered": "1,10,20,30.5,40\n2,-1,-1,-1,-1\n3,-1,21,30,42\n",
    "pandas": ",x,y,w,h\n0,10,20,30.5,40\n1,,,,\n2,-1,21,30,42\n",
    "lists": "[10, 20, 30.5, 40],\n[0, 0, 0, 0],\n(-1, 21, 30, 42)\n",
    "vot": "10,30,20,20,40.5,50,30,60\n0\nm-1,21,30,42,5,100,3,200\n",
}


def read(folder, text, frames=3):
    (folder / "boxes.txt").write_bytes(text.encode())
    return read_boxes(folder / "boxes.txt", frames)


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_boxes(tmp_path, name):
    np.testing.assert_array_equal(read(tmp_path, SPELLINGS[name]), EXPECTED)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2,3,4\n\n1,2,3\n", "line 3: expected x,y,width,height"),
        ("1,2,3,4\n1,2,,4\n", "line 2: expected"),
        ("1,2,3O,4\n1,2,3,4\n", "line 1: '3o' is not a number"),
        ("1,2,3,4\n1,2,inf,4\n", "line 2: 'inf' is not a number"),
        ("x,y,w,h\n1,2,3,5,4\n", "line 2: it has 5 values"),
        ("1,1,5,6,7,8\n2,1,5,6,7,8\n", "line 1: expected"),
        ("frame,x,y,w,h\n0,1,2,3,4\n2,1,2,3,4\n", "line 3: column 1 should hold frame number 1"),
        ("5,6,7,8,0.9\n5,6,7,8,0.8\n", "line 2: column 1"),
        ("1;2;3;4\n1,234;2;3;4\n", "line 2: 1,234 is ambiguous"),
        ("1,2,3,4\n#REF!,2,3,4\n", "line 2: '#ref!' is not a number"),
        ("x,y,w,h\n\n", "holds no boxes"),
        ("1\0,\0002\0", "not UTF-8"),
    ],
)
def test_a_fault_names_its_line(tmp_path, text, message):
    with pytest.raises(ValueError, match=f"boxes.txt: .*{message}"):
        read(tmp_path, text)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(boxes, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="at most"):
        read(tmp_path, SPELLINGS["clean"])


@given(
    rows=st.lists(st.tuples(*[st.integers(1, 40_000).map(lambda n: n / 4)] * 4), min_size=1),
    separator=st.sampled_from([",", ", ", "\t", " ", "   ", ";", "; ", ",\t"]),
    ending=st.sampled_from(["\n", "\r\n", "\r", "\n\n", " \n"]),
    heading=st.booleans(),
)
def test_boxes_survive_any_separator(tmp_path_factory, rows, separator, ending, heading):
    table = [["x", "y", "width", "height"]] * heading + [[f"{v:g}" for v in row] for row in rows]
    text = ending.join(separator.join(row) for row in table)
    np.testing.assert_array_equal(read(tmp_path_factory.mktemp("boxes"), text), rows)
