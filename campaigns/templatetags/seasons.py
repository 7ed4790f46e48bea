"""What the seasons' templates need when they fill a slot in a lower layer's page."""

from django import template

from campaigns.seasons.life import life_of

register = template.Library()
register.simple_tag(life_of)
