"""The gettext catalogs, and what reads them."""
