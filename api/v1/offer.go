package v1

import (
	"time"

	"github.com/danielgtaylor/huma/v2"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/remainpool"
)

// OfferView is what one train has for a ride. encode.go writes the same JSON, faster.
type OfferView struct {
	Train    string           `json:"train" doc:"The train's number where the ride begins."`
	Run      inventory.RunID  `json:"run" doc:"Names the run in an order. One train can leave a station twice on one date."`
	Mode     modeView         `json:"mode,omitempty"`
	Route    string           `json:"route,omitempty" doc:"The name of the line or service where the ride begins, if the timetable has one."`
	From     string           `json:"from"`
	To       string           `json:"to"`
	Departs  time.Time        `json:"departs"`
	Arrives  time.Time        `json:"arrives"`
	Status   inventory.Status `json:"status" enum:"on_sale,not_yet_on_sale,closed,stopped,cancelled"`
	OpensAt  time.Time        `json:"opens_at,omitzero" doc:"When a ride that is not yet on sale will be."`
	Currency string           `json:"currency,omitempty" doc:"Left out where it is that of the whole answer."`
	Classes  []classOfferView `json:"classes"`
}

type modeView dictionary.Mode

// Schema lists the modes.
func (modeView) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{
		Type: huma.TypeString, Description: "The kind of vehicle, if the timetable names it.",
		Enum: each(dictionary.Modes, func(m dictionary.Mode) any { return string(m) }),
	}
}

type classOfferView struct {
	Class      string           `json:"class"`
	Price      money.Amount     `json:"price" doc:"What an adult pays now; for berths, at the cheapest level."`
	Remaining  int              `json:"remaining" doc:"Places that can be bought now."`
	HeldBack   int              `json:"held_back" doc:"Free places that a quota keeps for others, that are accessible, or that are not yet on sale."`
	Wheelchair int              `json:"wheelchair,omitempty" doc:"Wheelchair places that can be asked for now."`
	Companion  int              `json:"companion,omitempty" doc:"The same for their companions."`
	Levels     []levelOfferView `json:"levels,omitempty"`
	Split      *splitView       `json:"split,omitempty" doc:"When none remains: the same ride with the fewest changes of seat."`
	Longer     *longerView      `json:"longer,omitempty" doc:"When none remains: the cheapest ticket that covers the ride."`
}

type levelOfferView struct {
	Level     string       `json:"level"`
	Price     money.Amount `json:"price"`
	Remaining int          `json:"remaining"`
}

// SectionView is a ticket that can be ordered as it stands.
type SectionView struct {
	Train     string          `json:"train"`
	Run       inventory.RunID `json:"run"`
	Date      dictionary.Date `json:"date"`
	From      string          `json:"from"`
	To        string          `json:"to"`
	Level     string          `json:"level,omitempty" doc:"The level of berth that has this price."`
	Price     money.Amount    `json:"price"`
	Remaining int             `json:"remaining"`
}

type splitView struct {
	Price    money.Amount  `json:"price"`
	Sections []SectionView `json:"sections"`
}

type longerView struct {
	SectionView
	Extra money.Amount `json:"extra" doc:"What it costs more than the ride itself."`
}

func viewOffer(o remainpool.Offer) OfferView {
	return OfferView{
		o.Train, o.Run, modeView(o.Mode), o.Route, o.From, o.To, o.Departs, o.Arrives, o.Status, o.OpensAt, o.Currency, each(o.Classes, viewClass),
	}
}

func viewClass(c remainpool.ClassOffer) classOfferView {
	v := classOfferView{Class: c.Class, Price: c.Price, Remaining: c.Remaining, HeldBack: c.HeldBack, Wheelchair: c.Wheelchair, Companion: c.Companion}
	v.Levels = each(c.Levels, func(l remainpool.LevelOffer) levelOfferView { return levelOfferView(l) })
	if c.Split != nil {
		v.Split = &splitView{c.Split.Price, each(c.Split.Sections, func(s remainpool.Section) SectionView { return SectionView(s) })}
	}
	if c.Longer != nil {
		v.Longer = &longerView{SectionView(c.Longer.Section), c.Longer.Extra}
	}
	return v
}
