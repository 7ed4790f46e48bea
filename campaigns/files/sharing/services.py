from campaigns.club.share_links import end_links as end_links
from campaigns.club.share_links import set_link as set_link
