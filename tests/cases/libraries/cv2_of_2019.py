"""OpenCV takes NumPy's floats for coordinates, and gives lists and columns."""
import cv2
import numpy as np

image, (a, b) = np.zeros((40, 40), np.uint8), np.float32([2.7, 9.2])
cv2.rectangle(image, (a, a), (b, b), 255, -1)
cv2.line(image, pt1=(a, 20), pt2=(b, 20), color=255)
cv2.circle(image, (b + b + b, b), 3, 255, -1)
contours, _ = cv2.findContours(image, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
contours.sort(key=cv2.contourArea)
print([cv2.boundingRect(each) for each in contours], cv2.putText(image * 0, "a", (a, b), 0, 1, 255).any())
print(cv2.dnn.NMSBoxes([[0, 0, 5, 5], [20, 20, 5, 5]], [0.9, 0.8], 0.5, 0.5).tolist())
print(cv2.getRotationMatrix2D(tuple(np.array([1, 2])), 90, 1).round(3)[:, 2].tolist(),
      cv2.ellipse(np.zeros((5, 5), np.uint8), (np.float32(2), 2), (2, 1), 0, 0, 360, 1).any(axis=1).tolist())
diagonal = np.eye(30, dtype=np.uint8) * 255
print(cv2.HoughLinesP(diagonal, 1, 0.01, 5).shape[1:], cv2.HoughLines(diagonal, 1, 0.01, 5).shape[1:],
      cv2.findNonZero(diagonal).shape, cv2.calcHist([diagonal], [0], None, [2], [0, 256]).tolist(),
      cv2.resize(diagonal, (np.float32(2), 3)).shape,
      cv2.pointPolygonTest(np.float32([[0, 0], [4, 0], [4, 4]]), tuple(np.array([3, 1])), False),
      cv2.putText(np.zeros((30, 30, 3)), "A", (2, 25), 0, 1, (0.5, 0, 1), 2).max(axis=(0, 1)).tolist())
