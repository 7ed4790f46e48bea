from campaigns.battles.core.drafts import draft_of

__all__ = ["draft_of"]
