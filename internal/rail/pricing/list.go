package pricing

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
)

// Scope is the rides to which a rule or a promotion applies. Whatever is left out sets no limit.
type Scope struct {
	Trains    []string            `bson:"trains,omitempty"` // numbers, or their beginnings followed by *
	Classes   []string            `bson:"classes,omitempty"`
	FirstDate dictionary.Date     `bson:"first_date,omitempty"` // of boarding
	LastDate  dictionary.Date     `bson:"last_date,omitempty"`
	Weekdays  dictionary.Weekdays `bson:"weekdays,omitempty"`
	MinDays   int                 `bson:"min_days,omitempty"` // from the day of purchase to that of boarding
	MaxDays   *int                `bson:"max_days,omitempty"`
}

// Rule moves the prices in its scope.
type Rule struct {
	Name    string `bson:"name"`
	Scope   `bson:",inline"`
	MinLoad int `bson:"min_load,omitempty"` // in percent, on the ride's fullest leg
	Percent int `bson:"percent"`            // of the price so far
}

// List is all that moves prices by itself. Rules that share a name are steps, of which one applies. Other rules apply in turn.
type List struct {
	Rules    []Rule `bson:"rules"`
	Return   int    `bson:"return"` // percent off the way back
	Revision int    `bson:"revision"`
}

// Limits on a List.
const (
	MaxRules   = 200
	maxNames   = 200 // of trains or classes in one scope
	maxPercent = 1000
	maxDays    = 366
)

var ruleName = regexp.MustCompile(`^\PC{1,64}$`)

// Check gives the list's names their one spelling, and says what is wrong with it.
func (l *List) Check() error {
	if len(l.Rules) > MaxRules {
		return fault.Field("rules", "may list %d", MaxRules)
	} else if l.Return < 0 || l.Return > 99 {
		return fault.Field("return_percent", "must be from 0 to 99")
	}
	for i := range l.Rules {
		if err := l.Rules[i].Check(); err != nil {
			return fault.Within(fmt.Sprintf("rules[%d]", i), err)
		}
	}
	return nil
}

// Check is List.Check for one rule.
func (r *Rule) Check() error {
	switch r.Name = strings.TrimSpace(r.Name); {
	case !ruleName.MatchString(r.Name):
		return fault.Field("name", "must be 1 to 64 printable characters")
	case r.Percent < 1 || r.Percent > maxPercent:
		return fault.Field("percent", "must be from 1 to %d: 80 takes a fifth off, and 120 adds one", maxPercent)
	case r.MinLoad < 0 || r.MinLoad > 100:
		return fault.Field("min_load", "must be from 0 to 100")
	}
	return r.Scope.Check()
}

// Check is List.Check for a scope.
func (s *Scope) Check() error {
	for i := range s.Trains {
		s.Trains[i] = strings.ToUpper(strings.TrimSpace(s.Trains[i]))
	}
	for i := range s.Classes {
		s.Classes[i] = dictionary.ClassName(s.Classes[i])
	}
	badName := func(name string) bool {
		return !ruleName.MatchString(name) || strings.Contains(name[:len(name)-1], "*")
	}
	switch {
	case len(s.Trains) > maxNames || slices.ContainsFunc(s.Trains, badName):
		return fault.Field("trains", "must list up to %d numbers, or beginnings such as G*", maxNames)
	case len(s.Classes) > maxNames || slices.ContainsFunc(s.Classes, badName):
		return fault.Field("classes", "must list up to %d names", maxNames)
	case s.LastDate != 0 && s.LastDate < s.FirstDate:
		return fault.Field("last_date", "is before first_date").Because(fault.BadRange)
	case s.MinDays < 0 || s.MinDays > maxDays:
		return fault.Field("min_days", "must be from 0 to %d", maxDays)
	case s.MaxDays != nil && (*s.MaxDays < s.MinDays || *s.MaxDays > maxDays):
		return fault.Field("max_days", "must be from min_days to %d", maxDays)
	}
	return nil
}

// Sale is a class on a ride of a run, as it is bought at some moment.
type Sale struct {
	Run   *inventory.Run
	Ride  inventory.Ride
	Class int
	Date  dictionary.Date // of boarding
	Ahead int             // days from the purchase until then, by the boarding station's clocks
	Load  *int            // if set, it stands in for the run's
}

// SaleAt returns a sale that is made at a time.
func SaleAt(now time.Time, run *inventory.Run, ride inventory.Ride, class int) Sale {
	departs := run.Departs(ride.From)
	date := dictionary.DateOf(departs)
	return Sale{Run: run, Ride: ride, Class: class, Date: date, Ahead: max(0, int(date-dictionary.DateOf(now.In(departs.Location()))))}
}

// Covers reports whether a sale is in the scope.
func (s *Scope) Covers(sale *Sale) bool {
	switch {
	case sale.Date < s.FirstDate || s.LastDate != 0 && sale.Date > s.LastDate,
		s.Weekdays != 0 && !s.Weekdays.Has(sale.Date.Weekday()),
		sale.Ahead < s.MinDays || s.MaxDays != nil && sale.Ahead > *s.MaxDays,
		len(s.Classes) > 0 && !slices.Contains(s.Classes, sale.Run.Class(sale.Class).Name):
		return false
	}
	train := sale.Run.Train
	return len(s.Trains) == 0 || slices.ContainsFunc(s.Trains, func(wanted string) bool {
		return names(wanted, train.Name) || names(wanted, train.Calls[sale.Ride.From].Number)
	})
}

func names(wanted, number string) bool {
	if start, ok := strings.CutSuffix(wanted, "*"); ok {
		wanted, number = start, number[:min(len(start), len(number))]
	}
	return strings.EqualFold(wanted, number)
}

// Applying appends the rules that apply to a sale. Of the steps that cover it, that is the one
// for the highest load, then the one for the most days ahead, and then the last. The list may be nil.
func (l *List) Applying(applying []*Rule, sale *Sale) []*Rule {
	if l == nil {
		return applying
	}
	load := -1
	if sale.Load != nil {
		load = *sale.Load
	}
	for i := range l.Rules {
		rule := &l.Rules[i]
		if rule.MinLoad > 0 && load < 0 {
			load = sale.Run.Load(sale.Class, sale.Ride)
		}
		if rule.MinLoad > max(load, 0) || !rule.Covers(sale) {
			continue
		}
		if at := slices.IndexFunc(applying, func(r *Rule) bool { return r.Name == rule.Name }); at < 0 {
			applying = append(applying, rule)
		} else if cmp.Or(rule.MinLoad-applying[at].MinLoad, rule.MinDays-applying[at].MinDays) >= 0 {
			applying[at] = rule
		}
	}
	return applying
}
