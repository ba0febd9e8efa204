"""What to do about each breakage that both a traceback's hint and `check` can recognise."""

ARRAY_METHODS = (
    "NumPy 2 removed this method. Use np.ptp(a), a[index] = value, or "
    "a.view(a.dtype.newbyteorder())."
)
ELEMENT_METHODS = "Python 3.9 removed this method. Use list(element), or element.iter()."
EXTERNALS = "scikit-learn no longer carries a copy of this package. Import it directly."
FRAME_METHODS = "pandas removed append and ix. Use pd.concat, and loc or iloc."
IMRESIZE = (
    "SciPy removed imresize. Use np.array(PIL.Image.fromarray(a).resize((width, height), "
    "PIL.Image.BILINEAR)). imresize first stretched a float image to 0-255."
)
MODEL_SELECTION = "scikit-learn moved this module's contents to sklearn.model_selection."
MODE_U = "Python 3.11 removed the mode 'U'. Leave it out: it is the default."
RAGGED = "NumPy no longer makes an array of rows of unequal length by itself. Pass dtype=object."
SCIPY_IMAGES = (
    "SciPy removed its image functions. Use imageio or Pillow. "
    "SciPy's stretched a float image to 0-255, and theirs do not."
)
TEXT_SIZE = "Pillow removed this method. Use textbbox or getbbox."
TOSTRING = "tostring() has been removed. Call tobytes(), which does the same."
