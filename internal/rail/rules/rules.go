// Package rules holds the selling rules as settings and pure functions: when
// a ride is on sale, how long a hold lasts, and what fares and fees come to.
// The defaults follow China Railway's practice; they are not official.
package rules

import (
	"time"
)

// Rules are the numbers that an operator can set. config.yaml explains each.
type Rules struct {
	Sale       Sale       `mapstructure:"sale"`
	Order      Order      `mapstructure:"order"`
	Group      Group      `mapstructure:"group"`
	Accessible Accessible `mapstructure:"accessible"`
	Fare       Fare       `mapstructure:"fare"`
	Refund     Refund     `mapstructure:"refund"`
	Change     Change     `mapstructure:"change"`
	Replan     Replan     `mapstructure:"replan"`
	Waitlist   Waitlist   `mapstructure:"waitlist"`
	Pickup     Pickup     `mapstructure:"pickup"`
	Boarding   Boarding   `mapstructure:"boarding"`
	Transfer   Transfer   `mapstructure:"transfer"`
}

// Sale sets when rides are on sale.
type Sale struct {
	Days         int           `mapstructure:"days"`
	Opens        TimeOfDay     `mapstructure:"opens"` // at a station with no sale_time
	CutoffOnline time.Duration `mapstructure:"cutoff_online"`
	CutoffWindow time.Duration `mapstructure:"cutoff_window"`
	ChannelOpens struct {
		Web    TimeOfDay `mapstructure:"web"`
		Window TimeOfDay `mapstructure:"window"`
		Phone  TimeOfDay `mapstructure:"phone"`
		Agency TimeOfDay `mapstructure:"agency"`
	} `mapstructure:"channel_opens"` // where later than the station's time
}

// Order limits orders and holds. A limit of zero is switched off.
type Order struct {
	Hold          time.Duration `mapstructure:"hold"`
	Grace         time.Duration `mapstructure:"grace"` // how far a hold may run past the cut-off
	Tickets       int           `mapstructure:"tickets"`
	RealName      bool          `mapstructure:"real_name"`
	OneUnpaid     bool          `mapstructure:"one_unpaid"`
	Cancellations int           `mapstructure:"cancellations"` // a day, before an account is blocked
	AgencySeats   int           `mapstructure:"agency_seats"`  // held unpaid by one agency

	AddressShare   int `mapstructure:"address_share"`   // percent of a class that one address's new accounts may hold
	Clashes        int `mapstructure:"clashes"`         // with strangers' tickets, that an account may meet in a day
	AddressClashes int `mapstructure:"address_clashes"` // the same for an address, in an hour
}

// Fare sets concessions, as percentages of the full fare, and rounding.
type Fare struct {
	Step     Sum        `mapstructure:"step"`
	Child    int        `mapstructure:"child"`
	Student  int        `mapstructure:"student"`
	Veteran  int        `mapstructure:"veteran"`
	ChildAge int        `mapstructure:"child_age"` // younger children may ride on a lap
	AdultAge int        `mapstructure:"adult_age"`
	AloneAge int        `mapstructure:"alone_age"` // younger children travel only with an adult, at any fare
	Types    []FareKind `mapstructure:"types"`     // each is added, or takes the place of the usual one of its name
}

// Group sets the rules for a window's or an agency's large order.
type Group struct {
	Tickets int           `mapstructure:"tickets"`
	Hold    time.Duration `mapstructure:"hold"`
	Names   time.Duration `mapstructure:"names"` // before departure, by when each ticket must name its passenger
}

// MaxGroup is the most that group.tickets can be.
const MaxGroup = 100

// Accessible sets how wheelchair and companion places are kept.
type Accessible struct {
	Release time.Duration `mapstructure:"release"` // before departure, from when anyone can have one
}

// Refund sets refund fees.
type Refund struct {
	Fees    Tiers         `mapstructure:"fees"`
	Minimum Sum           `mapstructure:"minimum"`
	Void    time.Duration `mapstructure:"void"` // how long a window may undo its own sale
}

// Change sets the fees and limits of a change.
type Change struct {
	Fees        Tiers         `mapstructure:"fees"`         // to a later date
	DepartedFee int           `mapstructure:"departed_fee"` // the same, after departure
	Destination time.Duration `mapstructure:"destination"`  // notice needed for a new destination
	RefundFloor int           `mapstructure:"refund_floor"` // least refund fee after a late change
}

// Replan sets passengers' rights when the railway changes a run.
type Replan struct {
	Delay time.Duration `mapstructure:"delay"` // from which a ticket can be refunded in full or changed for nothing
	Undo  time.Duration `mapstructure:"undo"`  // a right outlasts its cause once it has stood for this long
}

// Waitlist limits waitlist requests.
type Waitlist struct {
	Requests int           `mapstructure:"requests"` // open, an account
	Dates    int           `mapstructure:"dates"`
	Choices  int           `mapstructure:"choices"`
	Cutoff   time.Duration `mapstructure:"cutoff"`
}

// Pickup sets how tickets are collected.
type Pickup struct {
	Deadline time.Duration `mapstructure:"deadline"` // before departure; zero for none
	Reprints int           `mapstructure:"reprints"`
}

// Boarding sets when gates let passengers through.
type Boarding struct {
	Opens  time.Duration `mapstructure:"opens"`  // before departure
	Grace  time.Duration `mapstructure:"grace"`  // after it
	Resell time.Duration `mapstructure:"resell"` // after that, from which a no-show's place is sold again; zero for never
}

// Transfer bounds the wait between two trains of a journey.
type Transfer struct {
	Station time.Duration `mapstructure:"station"` // at a station with no transfer_minutes
	City    time.Duration `mapstructure:"city"`    // between two stations of a city
	Longest time.Duration `mapstructure:"longest"`
}

// MaxTickets is the most that order.tickets can be.
const MaxTickets = 9

// Default returns the default rules.
func Default() Rules {
	const h, m = time.Hour, time.Minute
	return Rules{
		Sale: Sale{Days: 15, Opens: TimeOfDay(8 * h), CutoffOnline: 30 * m, CutoffWindow: 5 * m},
		Order: Order{
			Hold: 45 * m, Grace: 10 * m, Tickets: MaxTickets, RealName: true, OneUnpaid: true, Cancellations: 3, AgencySeats: 1000,
			AddressShare: 10, Clashes: 5, AddressClashes: 10,
		},
		Fare:       Fare{Step: Auto, Child: 50, Student: 75, Veteran: 50, ChildAge: 6, AdultAge: 14, AloneAge: 6},
		Group:      Group{Tickets: MaxGroup, Hold: 48 * h, Names: 24 * h},
		Accessible: Accessible{Release: h},
		Refund:     Refund{Fees: Tiers{{192 * h, 0}, {48 * h, 5}, {24 * h, 10}, {0, 20}}, Minimum: Auto, Void: 30 * m},
		Change:     Change{Fees: Tiers{{48 * h, 0}, {24 * h, 5}, {0, 15}}, DepartedFee: 40, Destination: 48 * h, RefundFloor: 5},
		Replan:     Replan{Delay: 30 * m, Undo: 15 * m},
		Waitlist:   Waitlist{Requests: 6, Dates: 3, Choices: 60, Cutoff: 20 * m},
		Pickup:     Pickup{Reprints: 1},
		Boarding:   Boarding{Opens: 2 * h},
		Transfer:   Transfer{Station: 30 * m, City: 120 * m, Longest: 24 * h},
	}
}
