"""How large a photo may be, as sent and as stored. The resizing process imports this too."""

LARGEST_MB = 80
# A JPEG can be decoded at an eighth of its size. The other formats must be decoded whole.
JPEG_MEGAPIXELS, OTHER_MEGAPIXELS = 210, 70
MEMORY_MB, LONGEST_SECONDS = 1024, 30

# By field: the longest side in pixels, and the most bytes.
STORED = {"thumbnail": (320, 100_000), "picture": (1280, 1_000_000)}
# Base64 makes this 67 MB, of the 100 MB that an archive may be.
CAMPAIGN_MB = 50
MOST_IN_A_BATTLE = 12

FORMATS = "JPEG, HEIC, PNG or WebP"
TOO_LARGE = f"That file is larger than {LARGEST_MB} MB, the most that a photo can be."
TOO_HEAVY = "That picture takes too much memory or time to read. Send a smaller copy."
