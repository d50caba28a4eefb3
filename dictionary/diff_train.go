package dictionary

import (
	"fmt"
	"slices"
	"strings"

	"railpool/internal/rail/money"
)

func trainChanges(a, b *Train) []string {
	var l changeList
	l.compare("other numbers", strings.Join(a.Aliases, "/"), strings.Join(b.Aliases, "/"))
	l.calendars(&a.Calendar, &b.Calendar)
	l.compare("mode", string(a.Mode), string(b.Mode))
	l.compare("route", a.routeNames(), b.routeNames())
	if a.fingerprint == b.fingerprint {
		if !slices.EqualFunc(a.Groups, b.Groups, slices.Equal) {
			l = append(l, "the groups for transfers")
		}
		return l
	}
	known := len(l)
	l.compare("time zone", a.Zone.String(), b.Zone.String())
	l.compare("currency", a.currency, b.currency)
	shared := l.calls(a, b)
	if a.Consist == nil || b.Consist == nil || a.Consist.fingerprint != b.Consist.fingerprint {
		l.consists(a.Consist, b.Consist)
	}
	if a.Consist != nil && b.Consist != nil {
		l.prices(a, b, shared)
	}
	if len(l) == known {
		l = append(l, "the order of stops")
	}
	return l
}

func (t *Train) routeNames() string {
	var names []string
	for i := range t.Routes {
		if route := t.NewRoute(i); route != "" && i == 0 {
			names = append(names, route)
		} else if route != "" {
			names = append(names, route+" from "+t.Calls[i].Station)
		}
	}
	return strings.Join(names, ", ")
}

func (l *changeList) calendars(a, b *Calendar) {
	l.compare("first date", a.First.OrBlank(), b.First.OrBlank())
	l.compare("last date", a.Last.OrBlank(), b.Last.OrBlank())
	l.compare("weekdays", a.Weekdays.String(), b.Weekdays.String())
	var gained, lost []string
	for _, date := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Added, a.Removed, b.Added, b.Removed)))) {
		if b.Has(date) && !a.Has(date) {
			gained = append(gained, date.String())
		} else if a.Has(date) && !b.Has(date) {
			lost = append(lost, date.String())
		}
	}
	l.list("now runs on", gained)
	l.list("no longer runs on", lost)
}

// calls lists what differs between the calls, and returns the indexes of those that both trains make.
func (l *changeList) calls(a, b *Train) (shared [][2]int) {
	var added, dropped, other []string
	var times changeList
	for j := range b.Calls {
		now := &b.Calls[j]
		i := slices.IndexFunc(a.Calls, func(c Call) bool { return c.Key == now.Key })
		if i < 0 {
			added = append(added, now.Station)
			continue
		}
		shared = append(shared, [2]int{i, j})
		was := &a.Calls[i]
		times.compare(now.Station, was.times(), now.times())
		if was.Km != now.Km || was.Number != now.Number || was.Board != now.Board || was.Alight != now.Alight ||
			was.Zone.String() != now.Zone.String() {
			other = append(other, now.Station)
		}
	}
	for i := range a.Calls {
		if !hasKey(b.Calls, a.Calls[i].Key) {
			dropped = append(dropped, a.Calls[i].Station)
		}
	}
	l.list("now calls at", added)
	l.list("no longer calls at", dropped)
	l.list("times at", times)
	l.list("km, number, boarding or zone at", other)
	return shared
}

func (c *Call) times() string {
	if c.Arrive == c.Depart {
		return clockText(c.Arrive)
	}
	return clockText(c.Arrive) + "–" + clockText(c.Depart)
}

func (l *changeList) consists(a, b *Consist) {
	describe := func(c *Consist) string {
		if c == nil {
			return ""
		}
		return fmt.Sprintf("%s (%d places)", c.Name, c.Size())
	}
	if l.compare("consist", describe(a), describe(b)); a != nil && describe(a) == describe(b) {
		*l = append(*l, "the cars of consist "+a.Name)
	}
}

// prices compares the rides, classes and levels that both trains have.
func (l *changeList) prices(a, b *Train, shared [][2]int) {
	changed, example := 0, ""
	for classB := range b.Consist.Classes {
		class := &b.Consist.Classes[classB]
		classA, ok := a.Consist.Class(class.Name)
		for levelB := 0; ok && levelB < len(class.Levels); levelB++ {
			levelA := slices.Index(a.Consist.Classes[classA].Levels, class.Levels[levelB])
			for n := 0; levelA >= 0 && n < len(shared); n++ {
				for _, from := range shared[:n] {
					to := shared[n]
					was, _ := a.Price(from[0], to[0], classA, levelA)
					now, _ := b.Price(from[1], to[1], classB, levelB)
					if was != now {
						if changed++; changed == 1 {
							example = fmt.Sprintf("%s–%s %s %s → %s", b.Calls[from[1]].Station, b.Calls[to[1]].Station,
								label(class.Name, class.Levels[levelB]), a.priceText(was), b.priceText(now))
						}
					}
				}
			}
		}
	}
	if changed == 1 {
		*l = append(*l, "price "+example)
	} else if changed > 1 {
		*l = append(*l, fmt.Sprintf("%d prices, such as %s", changed, example))
	}
}

func (t *Train) priceText(price money.Amount) string {
	if price == 0 {
		return "not sold"
	}
	return price.Format(t.currency)
}
