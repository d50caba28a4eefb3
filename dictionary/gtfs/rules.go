package gtfs

import (
	"cmp"
	"net/url"
	"slices"
	"time"

	"railpool/dictionary"
)

// groupName is the same in each edition of a feed, so that a run that is kept from an older one still fits its rules.
func (s side) groupName() (name string) {
	if s.stop != nil {
		name += ":stop=" + url.QueryEscape(s.stop.id)
	}
	if s.route != nil {
		name += ":route=" + url.QueryEscape(s.route.id)
	}
	if s.trip != nil {
		name += ":trip=" + url.QueryEscape(s.trip.id)
	}
	switch {
	case name == "":
		return ""
	case s.leaving:
		return "to" + name
	}
	return "from" + name
}

func (t *transfers) add(r transferRow) {
	t.rows = append(t.rows, r)
	for _, s := range []side{r.from, r.to} {
		if t.groups[s] == nil {
			name := s.groupName()
			t.groups[s] = &group{name: name, used: name == ""}
		}
	}
}

// appendGroups appends the groups that a trip's call is in.
func (t *transfers) appendGroups(names []string, of *trip, call int) []string {
	if len(t.rows) == 0 {
		return names
	}
	at := &of.times[call]
	for _, leaving := range []bool{false, true} {
		platform := at.stop
		if leaving {
			platform = at.leaves
		}
		if leaving && call == len(of.times)-1 || !leaving && call == 0 {
			continue
		}
		for _, place := range []*stop{nil, platform.root, platform} {
			for _, s := range []side{{}, {route: of.route}, {trip: of}} {
				s.leaving, s.station, s.stop = leaving, at.station(), place
				if g := t.groups[s]; g != nil && g.name != "" && !slices.Contains(names, g.name) {
					names, g.used = append(names, g.name), true
				}
			}
		}
	}
	return names
}

// addRules adds the rules that are about some train, the most specific first. Of equals, the stricter comes first.
func (t *transfers) addRules(draft *dictionary.Draft) {
	strictness := func(r *transferRow) time.Duration {
		if r.kind == dictionary.Forbidden {
			return 48 * time.Hour
		}
		return r.least
	}
	slices.SortFunc(t.rows, func(a, b transferRow) int {
		if c := cmp.Or(b.from.weight()+b.to.weight()-a.from.weight()-a.to.weight(), b.from.depth()+b.to.depth()-a.from.depth()-a.to.depth(),
			cmp.Compare(strictness(&b), strictness(&a)), cmp.Compare(b.kind, a.kind)); c != 0 {
			return c
		}
		return cmp.Or(cmp.Compare(a.from.station.Name, b.from.station.Name), cmp.Compare(a.to.station.Name, b.to.station.Name),
			cmp.Compare(t.groups[a.from].name, t.groups[b.from].name), cmp.Compare(t.groups[a.to].name, t.groups[b.to].name))
	})
	seen := map[[2]side]bool{}
	for _, r := range t.rows {
		from, to, ends := t.groups[r.from], t.groups[r.to], [2]side{r.from, r.to}
		usual := r.isWalk() && from.name+to.name == "" && (r.least == dictionary.UsualWait || r.least > 0 && r.least == r.from.station.Transfer)
		if from.used && to.used && !seen[ends] && !usual {
			draft.Transfers = append(draft.Transfers, dictionary.TransferDraft{At: r.at, Walk: r.isWalk(), Transfer: dictionary.Transfer{
				From: dictionary.TransferEnd{Station: r.from.station.Name, Trains: from.name},
				To:   dictionary.TransferEnd{Station: r.to.station.Name, Trains: to.name}, Kind: r.kind, Least: r.least,
			}})
		}
		seen[ends] = true
	}
}
