from allauth.account.adapter import DefaultAccountAdapter as AccountAdapter

__all__ = ["AccountAdapter"]
