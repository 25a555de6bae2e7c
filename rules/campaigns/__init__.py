"""The rules of a campaign, whichever game its battles are fought in. All of them are house rules."""
