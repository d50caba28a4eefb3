package api

import (
	"net/http"

	"railpool/internal/kit/fault"
)

// codes is the one table from a refusal's code to its status. The OpenAPI document shows it.
var codes = map[fault.Code]struct {
	Status  int    `json:"status"`
	Meaning string `json:"meaning"`
}{
	fault.Invalid:             {http.StatusUnprocessableEntity, "The input is bad, and field names the part at fault. A body that is not JSON gets 400."},
	fault.IdempotencyMismatch: {http.StatusUnprocessableEntity, "The Idempotency-Key was used for another request."},
	fault.Unauthenticated:     {http.StatusUnauthorized, "The token is missing, wrong, expired or revoked, or a sign-in has failed."},
	fault.Forbidden:           {http.StatusForbidden, "The role may not do this, or a confirming password is wrong."},
	fault.NotFound:            {http.StatusNotFound, "It does not exist, or is somebody else's."},
	fault.SoldOut:             {http.StatusConflict, "Too few such places are left. Nothing is held."},
	fault.NotOnSale:           {http.StatusConflict, "The ride is not on sale. If it will be, opens_at says when."},
	fault.JourneyConflict:     {http.StatusConflict, "A passenger has another journey at that time."},
	fault.PriceChanged:        {http.StatusConflict, "The sum is not the one expected. total and refund give the present ones."},
	fault.VersionChanged:      {http.StatusConflict, "A colleague has changed it first."},
	fault.UnpaidOrder:         {http.StatusConflict, "The order that is named in order must first be paid or cancelled."},
	fault.BuyingBlocked:       {http.StatusConflict, "The account has let too many orders lapse today, or a passenger is barred from buying."},
	fault.LimitReached:        {http.StatusConflict, "A cap has been reached, such as that on an agency's unpaid seats."},
	fault.NoCredit:            {http.StatusConflict, "The agency's deposit and credit do not cover the sum."},
	fault.PromotionRefused:    {http.StatusConflict, "The promotion code is unknown, over, used up, or not for these tickets. Nothing is held."},
	fault.OrderClosed:         {http.StatusConflict, "The order is no longer unpaid."},
	fault.NotRefundable:       {http.StatusConflict, "The ticket cannot be refunded now, or not by this caller."},
	fault.NotChangeable:       {http.StatusConflict, "The ticket cannot be changed now, or not in this way."},
	fault.NotCollectable:      {http.StatusConflict, "The ticket has been refunded or changed, or is being changed."},
	fault.AlreadyCollected:    {http.StatusConflict, "The ticket has been printed."},
	fault.NoTicket:            {http.StatusConflict, "The scanned document has no ticket, or the code is not a ticket's present one."},
	fault.WrongStation:        {http.StatusConflict, "The scanned ticket is not good at this station."},
	fault.WrongTrain:          {http.StatusConflict, "The scanned ticket is for another run."},
	fault.TooEarly:            {http.StatusConflict, "The scanned ticket is not good yet."},
	fault.Gone:                {http.StatusConflict, "The scanned ticket's train has left, or its ride is over."},
	fault.AlreadyBoarded:      {http.StatusConflict, "The scanned ticket has been used."},
	fault.AlreadyAlighted:     {http.StatusConflict, "The scanned ticket has already left a station."},
	fault.Refunded:            {http.StatusConflict, "The scanned ticket has been refunded."},
	fault.NotValid:            {http.StatusConflict, "The scanned ticket has been changed or displaced, or its train is cancelled."},
	fault.UsernameTaken:       {http.StatusConflict, "Another account has that username."},
	fault.Conflict:            {http.StatusConflict, "Some other state rules the request out."},
	fault.TooLarge:            {http.StatusRequestEntityTooLarge, "The body is over its limit."},
	fault.TooFast:             {http.StatusTooManyRequests, "There have been too many requests. Wait for Retry-After."},
	fault.Unavailable:         {http.StatusServiceUnavailable, "The request may have taken effect. Wait for Retry-After, and repeat it with its key."},
	fault.Internal:            {http.StatusInternalServerError, "railpool has failed, and the node's log has the cause."},
}
