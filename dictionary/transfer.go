package dictionary

import (
	"slices"
	"strings"
	"time"
)

// UsualWait is the Least of a transfer that takes its first station's own time.
const UsualWait time.Duration = -1

// Transfer is a rule for changing trains, within a station or from one to another.
type Transfer struct {
	From, To TransferEnd
	Kind     TransferKind
	Least    time.Duration // from the arrival to the departure, or UsualWait
}

// TransferEnd is a station and the trains there that a rule is about.
type TransferEnd struct {
	Station string
	Trains  string // a train's name or one of a call's groups; empty for all
}

// TransferKind says whether and how passengers may change.
type TransferKind string

// The kinds of transfer.
const (
	Allowed    TransferKind = "allowed"
	Forbidden  TransferKind = "forbidden"
	StayAboard TransferKind = "stay_aboard" // the two trains are one vehicle
)

// transfers finds the rule for a change.
type transfers struct {
	first map[[2]TransferEnd]int // of the rules with these ends
	leads map[string][]string    // for each station that has rules, the others to which they allow a change
}

func (d *Dictionary) indexTransfers() {
	d.transfers = transfers{make(map[[2]TransferEnd]int, len(d.Transfers)), map[string][]string{}}
	linked := map[[2]string]bool{}
	for i, rule := range slices.Backward(d.Transfers) {
		d.transfers.first[[2]TransferEnd{rule.From, rule.To}] = i
		from, to := rule.From.Station, rule.To.Station
		leads := d.transfers.leads[from]
		if link := [2]string{from, to}; from != to && rule.Kind != Forbidden && !linked[link] {
			linked[link], leads = true, append(leads, to)
		}
		d.transfers.leads[from] = leads
	}
}

// TransfersFrom reports whether any rule is about arrivals at a station, and returns the other stations that those may lead to.
func (d *Dictionary) TransfersFrom(station string) (leadTo []string, ruled bool) {
	leadTo, ruled = d.transfers.leads[station]
	return leadTo, ruled
}

// Transfer returns the first rule for a change between two stations, or nil. The arriving and
// the leaving train are given as their GroupsAt.
func (d *Dictionary) Transfer(from string, arriving []string, to string, leaving []string) *Transfer {
	first := len(d.Transfers)
	for _, a := range arriving {
		for _, b := range leaving {
			if i, ok := d.transfers.first[[2]TransferEnd{{from, a}, {to, b}}]; ok {
				first = min(first, i)
			}
		}
	}
	if first == len(d.Transfers) {
		return nil
	}
	return &d.Transfers[first]
}

// GroupsAt returns each way in which a TransferEnd can mean the train at a call.
func (t *Train) GroupsAt(call int) []string {
	return append([]string{"", t.Name}, t.OwnGroups(call)...)
}

// callGroups holds the TransferEnd of each call and group, at the stations that have rules.
type callGroups map[TransferEnd]bool

func (b *builder) callGroups() callGroups {
	groups := callGroups{}
	for _, s := range b.dictionary.Stations {
		groups[TransferEnd{Station: s.Name}] = true
	}
	ruled := map[string]bool{}
	for _, row := range b.Transfers {
		ruled[fold(row.From.Station)], ruled[fold(row.To.Station)] = true, true
	}
	for _, t := range b.dictionary.Trains {
		for i := range t.Calls {
			if station := t.Calls[i].Station; lookUp(ruled, station) {
				for _, group := range t.GroupsAt(i) {
					groups[TransferEnd{station, group}] = true
				}
			}
		}
	}
	return groups
}

// buildTransfers refuses a rule about trains that do not call at its station. Left alone, a misspelt one would do nothing.
func (b *builder) buildTransfers() {
	if len(b.Transfers) > MaxTransfers {
		b.Problems.Add(b.Transfers[MaxTransfers].At, "there are more than %d rules for transfers", MaxTransfers)
	}
	if len(b.Transfers) == 0 || len(b.Transfers) > MaxTransfers {
		return
	}
	groups, seen := b.callGroups(), make(map[[2]TransferEnd]*TransferDraft, len(b.Transfers))
	for i := range b.Transfers {
		row := &b.Transfers[i]
		if !b.resolveEnd(row.At, &row.From, groups) || !b.resolveEnd(row.At, &row.To, groups) {
			continue
		}
		ends := [2]TransferEnd{row.From, row.To}
		if twin := seen[ends]; twin == nil {
			seen[ends], b.dictionary.Transfers = row, append(b.dictionary.Transfers, row.Transfer)
		} else if twin.Transfer != row.Transfer && twin.At.File == row.At.File {
			b.Problems.Add(row.At, "this transfer already has another rule at %s", twin.At)
		}
	}
}

// resolveEnd writes an end's station and train as the dictionary does.
func (b *builder) resolveEnd(at Position, end *TransferEnd, groups callGroups) bool {
	s := lookUp(b.stations, end.Station)
	if s == nil {
		b.Problems.Add(at, "there is no station %s", end.Station)
		return false
	}
	end.Station = s.Name
	if variants := b.Named(end.Trains); !groups[*end] && len(variants) > 0 {
		end.Trains = b.built[variants[0]].Name
	}
	if !groups[*end] {
		b.Problems.Add(at, "no train of the name or group %.100q calls at %s", end.Trains, s.Name)
	}
	return groups[*end]
}

// dropIdleTransfers drops the rules about trains and stations that have been left out.
func (b *builder) dropIdleTransfers() {
	if d := b.dictionary; len(d.Transfers) > 0 && len(b.leftOut) > 0 {
		groups := b.callGroups()
		d.Transfers = slices.DeleteFunc(d.Transfers, func(rule Transfer) bool { return !groups[rule.From] || !groups[rule.To] })
	}
}

// String describes the rule in a few words.
func (t Transfer) String() string {
	text := label(t.From.Station, t.From.Trains) + " → " + label(t.To.Station, t.To.Trains) + ": " + strings.ReplaceAll(string(t.Kind), "_", " ")
	if t.Least > 0 || t.Least == 0 && t.Kind == Allowed {
		text += " after " + t.Least.String()
	}
	return text
}
