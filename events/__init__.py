"""The public feed of wins, records, leaders and closed dailies."""
