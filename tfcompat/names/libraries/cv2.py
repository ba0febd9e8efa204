"""What old code needs from OpenCV."""

from tfcompat.names.libraries import OURS, Call, by_owner

LAST_OLD_RELEASE = (4, 4)
_HERE = f"{OURS}.cv2"

CALLS = by_owner({
    "cv2": {
        "arrowedLine line rectangle": Call(through=f"{_HERE}:between_points"),
        "HoughLines HoughLinesP findNonZero": Call(through=f"{_HERE}:as_points"),
        "calcHist": Call(through=f"{_HERE}:calcHist"),
        "circle": Call(through=f"{_HERE}:circle"),
        "ellipse": Call(through=f"{_HERE}:ellipse"),
        "findContours": Call(through=f"{_HERE}:findContours"),
        "getRotationMatrix2D": Call(through=f"{_HERE}:getRotationMatrix2D"),
        "pointPolygonTest": Call(through=f"{_HERE}:pointPolygonTest"),
        "putText": Call(through=f"{_HERE}:putText"),
        "resize": Call(through=f"{_HERE}:resize"),
    },
    "cv2:dnn": {"NMSBoxes": Call(through=f"{_HERE}:as_column")},
})
