"""Drawing boxes with the mouse. The window is Tk's, because OpenCV is often built without any."""

from typing import Any

import cv2

from ...trackers.box import MIN_SIDE, Box
from ...trackers.image import Array, as_colour

TITLE = "tensor-tracker"
HELP = "Drag a box round each target.   Enter: track   Backspace: undo   Esc: cancel"


def select_boxes(image: Array) -> list[Box]:
    """The boxes that the user draws. Raises ValueError if there is no display, or no box."""
    advice = "give --roi X,Y,W,H: drawing a box with the mouse needs"
    try:
        import tkinter
    except ImportError:
        raise ValueError(f"{advice} Python's tkinter (apt: python3-tk)") from None
    try:
        window = tkinter.Tk()
    except tkinter.TclError:
        raise ValueError(f"{advice} a display") from None
    try:
        window.title(TITLE)
        room = window.winfo_screenwidth(), window.winfo_screenheight()
        scale = min(1.0, 0.85 * room[0] / image.shape[1], 0.85 * room[1] / image.shape[0])
        shown = cv2.resize(as_colour(image), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        photo = tkinter.PhotoImage(data=cv2.imencode(".ppm", shown)[1].tobytes())
        canvas = tkinter.Canvas(
            width=photo.width(), height=photo.height(), highlightthickness=0, cursor="crosshair"
        )
        canvas.create_image(0, 0, image=photo, anchor="nw")
        canvas.pack(anchor="w")
        tkinter.Label(text=HELP).pack()
        boxes = _Sketch(window, canvas, scale, (image.shape[1], image.shape[0])).run()
    finally:
        window.destroy()
    if not boxes:
        raise ValueError("no box was chosen")
    return boxes


class _Sketch:
    def __init__(self, window: Any, canvas: Any, scale: float, size: tuple[int, int]) -> None:
        self._window, self._canvas, self._scale, self._size = window, canvas, scale, size
        self._outlines: list[int] = []
        self._corner = (0, 0)
        canvas.bind("<ButtonPress-1>", self._press)
        canvas.bind("<B1-Motion>", self._drag)
        canvas.bind("<ButtonRelease-1>", self._release)
        window.bind("<BackSpace>", self._undo)
        window.bind("<Escape>", self._cancel)
        window.protocol("WM_DELETE_WINDOW", self._cancel)
        for key in ("<Return>", "<KP_Enter>", "<space>"):
            window.bind(key, lambda _: window.quit())

    def run(self) -> list[Box]:
        self._tick()
        self._window.focus_force()
        self._window.mainloop()
        return [self._box(outline) for outline in self._outlines]

    def _tick(self) -> None:
        """Tk notices Ctrl-C only when it has an event to handle."""
        self._window.after(100, self._tick)

    def _press(self, event: Any) -> None:
        self._corner = event.x, event.y
        self._outlines.append(
            self._canvas.create_rectangle(*self._corner * 2, outline="#3cdc50", width=2)
        )

    def _drag(self, event: Any) -> None:
        if self._outlines:
            self._canvas.coords(self._outlines[-1], *self._corner, event.x, event.y)

    def _release(self, event: Any) -> None:
        self._drag(event)
        if self._outlines and min(self._box(self._outlines[-1])[2:]) < MIN_SIDE:
            self._undo()

    def _undo(self, _: Any = None) -> None:
        if self._outlines:
            self._canvas.delete(self._outlines.pop())

    def _cancel(self, _: Any = None) -> None:
        self._outlines.clear()
        self._window.quit()

    def _box(self, outline: int) -> Box:
        left, top, right, bottom = (round(v / self._scale) for v in self._canvas.coords(outline))
        return Box(left, top, right - left, bottom - top).clipped(*self._size)
