package fault

import (
	"fmt"
	"slices"
)

// Reason tells apart the refusals that share a code, so that a page can word each in its own language.
// Reasons are part of the public API, and more may be added.
type Reason string

// Reasons lists them all, for the OpenAPI document. The pages do not compile until they have words for each.
var Reasons []Reason

func reason(name Reason) Reason {
	Reasons = append(Reasons, name)
	return name
}

// Because gives a new refusal its reason, and the names and values, in turn, that its wording needs.
func (e *Error) Because(reason Reason, params ...any) *Error {
	e.Reason = reason
	if len(params) > 0 {
		e.Params = map[string]string{}
	}
	for pair := range slices.Chunk(params, 2) {
		e.Params[fmt.Sprint(pair[0])] = fmt.Sprint(pair[1])
	}
	return e
}

// The reasons that concern accounts.
var (
	WrongRole      = reason("wrong_role")
	WrongSignIn    = reason("wrong_sign_in")
	WrongPassword  = reason("wrong_password")
	TooManyGuesses = reason("too_many_guesses")
	BadUsername    = reason("bad_username")
	ShortPassword  = reason("short_password")
	LinkSpent      = reason("link_spent")
	NoMail         = reason("no_mail")
	AlreadySaved   = reason("already_saved")
	TooManySaved   = reason("too_many_saved")
	AccountInUse   = reason("account_in_use")
)

// The reasons that concern passengers and rides.
var (
	CheckCharacter = reason("check_character")
	TooOldForChild = reason("too_old_for_child")
	TooOldForLap   = reason("too_old_for_lap")
	LapNeedsAdult  = reason("lap_needs_adult")
	NoSuchStation  = reason("no_such_station")
	CityNotStation = reason("city_not_station")
	NoSuchTrain    = reason("no_such_train")
	NoSuchPlace    = reason("no_such_place")
	RideNotSold    = reason("ride_not_sold")
	SalesClosed    = reason("sales_closed")
	NotOpened      = reason("not_opened")
	SalesStopped   = reason("sales_stopped")
	TrainCancelled = reason("train_cancelled")
	TooFewPlaces   = reason("too_few_places")
	MixedCurrency  = reason("mixed_currency")
)

// The reasons that concern orders.
var (
	TooManyTickets   = reason("too_many_tickets")
	TooManyClashes   = reason("too_many_clashes")
	Crowded          = reason("crowded")
	AgencyCap        = reason("agency_cap")
	TooManyRequests  = reason("too_many_requests")
	TooManyChoices   = reason("too_many_choices")
	TooManyDates     = reason("too_many_dates")
	TooLateToWait    = reason("too_late_to_wait")
	NoSuchOrder      = reason("no_such_order")
	Outbid           = reason("outbid")
	TimeRanOut       = reason("time_ran_out")
	AlreadyPaid      = reason("already_paid")
	AlreadyCancelled = reason("already_cancelled")
	TooManyPayments  = reason("too_many_payments")
	MethodRefused    = reason("method_refused")
	GatewayBusy      = reason("gateway_busy")
	Disputed         = reason("disputed")
)

// The reasons that concern tickets.
var (
	NoSuchTicket     = reason("no_such_ticket")
	NotPaid          = reason("not_paid")
	TicketRefunded   = reason("ticket_refunded")
	TicketChanged    = reason("ticket_changed")
	ChangePending    = reason("change_pending")
	Collected        = reason("collected")
	TrainLeft        = reason("train_left")
	ChangedLate      = reason("changed_late")
	LapTicket        = reason("lap_ticket")
	ChangedOnce      = reason("changed_once")
	TooLateToChange  = reason("too_late_to_change")
	OnlyAtWindow     = reason("only_at_window")
	DestinationFixed = reason("destination_fixed")
	LapOutgrown      = reason("lap_outgrown")
	NotOneParty      = reason("not_one_party")
	Displaced        = reason("displaced")
	Boarded          = reason("boarded")
	PlaceResold      = reason("place_resold")
	NotScanned       = reason("not_scanned")
	NotOwnScan       = reason("not_own_scan")
	TooManyScans     = reason("too_many_scans")
	NotOnBoard       = reason("not_on_board")
	NoExtension      = reason("no_extension")
	NotPrintedHere   = reason("not_printed_here")
	NoReprint        = reason("no_reprint")
	NotCurrentPrint  = reason("not_current_print")
)

// The reasons that concern windows and operators.
var (
	NotOwnSale     = reason("not_own_sale")
	TooLateToVoid  = reason("too_late_to_void")
	NothingOwed    = reason("nothing_owed")
	CashChanged    = reason("cash_changed")
	RunNotOpen     = reason("run_not_open")
	RunDropped     = reason("run_dropped")
	RunArrived     = reason("run_arrived")
	RunUnderWay    = reason("run_under_way")
	NoSuchCar      = reason("no_such_car")
	NoSuchCall     = reason("no_such_call")
	CallPassed     = reason("call_passed")
	TooFewCalls    = reason("too_few_calls")
	TooManyMoves   = reason("too_many_moves")
	NothingToUndo  = reason("nothing_to_undo")
	NotKept        = reason("not_kept")
	DayNotOpen     = reason("day_not_open")
	BadRange       = reason("bad_range")
	NoRebooking    = reason("no_rebooking")
	TimeInPast     = reason("time_in_past")
	QuotaExists    = reason("quota_exists")
	QuotaForNobody = reason("quota_for_nobody")
	QuotaTooLarge  = reason("quota_too_large")
	NotStuck       = reason("not_stuck")
	NotRefused     = reason("not_refused")
	ImportRunning  = reason("import_running")
	UploadTooLarge = reason("upload_too_large")
	BadUpload      = reason("bad_upload")
	Unsellable     = reason("unsellable")
)

// Reasons that concern staff, the service desk and agencies.
var (
	CodeNeeded       = reason("code_needed")
	WrongCode        = reason("wrong_code")
	NoSuchPost       = reason("no_such_post")
	OwnAccount       = reason("own_account")
	Suspended        = reason("suspended")
	PersonBarred     = reason("person_barred")
	ReasonNeeded     = reason("reason_needed")
	NeedsSupervisor  = reason("needs_supervisor")
	NothingToCorrect = reason("nothing_to_correct")
	TooManyPrints    = reason("too_many_prints")
	NothingToSend    = reason("nothing_to_send")
	NoFee            = reason("no_fee")
	NoSuchAgency     = reason("no_such_agency")
	CreditInUse      = reason("credit_in_use")
	TooManyRows      = reason("too_many_rows")
)

// Reasons that concern fares, promotions, groups and accessible places.
var (
	BirthDateNeeded     = reason("birth_date_needed")
	WrongAge            = reason("wrong_age")
	FareNotHere         = reason("fare_not_here")
	NeedsAdult          = reason("needs_adult")
	NoSuchPromotion     = reason("no_such_promotion")
	PromotionOver       = reason("promotion_over")
	PromotionUsedUp     = reason("promotion_used_up")
	PromotionNotForThis = reason("promotion_not_for_this")
	LimitBelowUses      = reason("limit_below_uses")
	NamesNeeded         = reason("names_needed")
	Unnamed             = reason("unnamed")
	NoTicketToName      = reason("no_ticket_to_name")
	NeedsWheelchair     = reason("needs_wheelchair")
	NotDroppable        = reason("not_droppable")
)
