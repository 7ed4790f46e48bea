from campaigns.battles.core.result_sheet import ResultSheet, victims_of

Sheet = ResultSheet
__all__ = ["Sheet", "victims_of"]
