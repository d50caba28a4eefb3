package journal

// Action says what was done. The values are part of the public API, and more may be added.
type Action string

// Actions lists them all.
var Actions []Action

func action(name Action) Action {
	Actions = append(Actions, name)
	return name
}

// What happens to orders and tickets.
var (
	Ordered     = action("ordered")
	Paid        = action("paid")
	Cancelled   = action("cancelled")
	Expired     = action("expired")
	Dropped     = action("dropped")
	Named       = action("named")
	Assisted    = action("assisted")
	Served      = action("served")
	Refunded    = action("refunded")
	Changed     = action("changed")
	Replanned   = action("replanned")
	PaidOut     = action("paid_out")
	Printed     = action("printed")
	PrintFailed = action("print_failed")
	Scanned     = action("scanned")
	Unscanned   = action("unscanned")
	Extended    = action("extended")
	Forfeited   = action("forfeited")
)

// What the service desk does.
var (
	LookedUp   = action("looked_up")
	Corrected  = action("corrected")
	Resent     = action("resent")
	Reprinted  = action("reprinted")
	Waived     = action("waived")
	Suspended  = action("suspended")
	Reinstated = action("reinstated")
	Barred     = action("barred")
	Unbarred   = action("unbarred")
	Exported   = action("exported")
	Erased     = action("erased")
)

// What is done to the timetable and the runs.
var (
	Imported     = action("imported")
	DayAdded     = action("day_added")
	RunChanged   = action("run_changed")
	PricesSet    = action("prices_set")
	PromotionSet = action("promotion_set")
	QuotasSet    = action("quotas_set")
)

// What is done to the books.
var (
	ShiftClosed   = action("shift_closed")
	TermsSet      = action("terms_set")
	Transferred   = action("transferred")
	TaskRetried   = action("task_retried")
	TaskDiscarded = action("task_discarded")
	RefundInCash  = action("refund_in_cash")
)

// What is done to keys and staff.
var (
	KeyAdded     = action("key_added")
	KeyRotated   = action("key_rotated")
	KeyRevoked   = action("key_revoked")
	StaffAdded   = action("staff_added")
	StaffChanged = action("staff_changed")
	SignedIn     = action("signed_in")
)
