package remainpool

import (
	"slices"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
)

// Narrow reduces a run's document to one pair of calls, and spells out its seat
// IDs one by one. from and to are stations, or the document's own keys.
func (p *Pool) Narrow(d *Document, from, to string) error {
	run := p.Run(d.ID)
	if run == nil {
		return fault.New(fault.NotFound, "run %s has been retired", d.ID)
	}
	from, to, err := p.keys(run, from, to)
	if err != nil {
		return err
	}
	classes, found := d.Remaining[from][to]
	if !found {
		return fault.Field("to", "%s does not run from %s to %s", run.Train.Name, from, to)
	}
	for _, class := range run.Train.Consist.Classes {
		ids, err := class.Expand(classes[class.Name].Seats)
		if err != nil {
			return err
		}
		places := Places{Count: classes[class.Name].Count, Seats: make([]string, len(ids))}
		for i, id := range ids {
			places.Seats[i] = string(id)
		}
		classes[class.Name] = places
	}
	d.Remaining = map[string]map[string]map[string]Places{from: {to: classes}}
	return nil
}

// keys returns the document keys of the calls that a ticket between two stations would use.
func (p *Pool) keys(run *inventory.Run, from, to string) (fromKey, toKey string, err error) {
	calls, names, at := run.Train.Calls, [2]string{from, to}, [2]int{}
	exact := false
	for end, field := range [2]string{"from", "to"} {
		name := names[end]
		named := func(c dictionary.Call) bool { return c.Station == name || c.Key == name }
		if d := p.Dictionary(); d != nil && !slices.ContainsFunc(calls, named) && d.Station(name) != nil {
			name = d.Station(name).Name
		}
		if at[end] = slices.IndexFunc(calls, named); at[end] < 0 {
			return "", "", fault.Field(field, "%s does not call at %.40q", run.Train.Name, name)
		}
		exact = exact || calls[at[end]].Station != name
	}
	if a, b, ok := run.Train.Ride(calls[at[0]].Station, calls[at[1]].Station); ok && !exact {
		at = [2]int{a, b}
	}
	return calls[at[0]].Key, calls[at[1]].Key, nil
}
