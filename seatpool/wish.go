package seatpool

import (
	"slices"
	"strings"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
)

// Wish is what a passenger asks of their place. The zero Wish takes any.
type Wish struct {
	Seat     dictionary.SeatID `bson:"seat,omitempty"` // this place and no other
	Letter   string            `bson:"letter,omitempty"`
	Side     string            `bson:"side,omitempty"`
	Level    string            `bson:"level,omitempty"`
	Required bool              `bson:"required,omitempty"` // refuse the order rather than give another letter, side or level
	Access   dictionary.Access `bson:"access,omitempty"`   // such a place and no other
}

// For returns the wish in a class's own spelling, or says why no place of the class could meet it.
func (w Wish) For(class *dictionary.Class) (Wish, error) {
	if w == (Wish{}) {
		return w, nil
	}
	w.Seat, w.Letter, w.Level = dictionary.SeatID(strings.ToUpper(string(w.Seat))), strings.ToUpper(w.Letter), dictionary.LevelName(w.Level)
	w.Required = w.Required || w.Seat != ""
	if w.Side != "" && w.Side != "window" && w.Side != "aisle" {
		return w, fault.Field("place.side", "must be window or aisle")
	}
	if w.Access != "" && w.Access != dictionary.Wheelchair && w.Access != dictionary.Companion {
		return w, fault.Field("place.access", "must be wheelchair or companion")
	}
	if !slices.ContainsFunc(class.Places, func(place dictionary.Place) bool {
		return w.metBy(class, &place) && (w.Access == "" || w.Access == place.Access)
	}) {
		return w, fault.Field("place", "class %s has no such place on this train", class.Name).Because(fault.NoSuchPlace)
	}
	return w, nil
}

func (w *Wish) metBy(class *dictionary.Class, place *dictionary.Place) bool {
	return (w.Seat == "" || w.Seat == place.ID) &&
		(w.Letter == "" || w.Letter == place.Letter) &&
		(w.Level == "" || w.Level == class.Levels[place.Level]) &&
		(w.Side != "window" || place.Window) && (w.Side != "aisle" || place.Aisle)
}
