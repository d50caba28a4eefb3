package folder

import (
	"errors"
	"slices"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

// readStations adds stations, or fills in those that a feed has already named.
func (r reader) readStations() {
	fromFeed := map[string]int{}
	for i, s := range r.draft.Stations {
		fromFeed[strings.ToLower(s.Name)] = i
	}
	timed := map[string]bool{}
	for row := range r.rows(stations) {
		s := dictionary.StationDraft{At: row.At, Station: dictionary.Station{
			Name: row.Need("station"), Code: row.Text("code"), City: row.Text("city"), Pinyin: row.Text("pinyin"),
			SaleTime: dictionary.NoSaleTime, Zone: row.Zone("timezone"), Coordinates: coordinatesOf(row),
		}}
		if at := time.Duration(row.Time("sale_time")) * time.Second; at >= 24*time.Hour {
			row.Fail("sale_time is not before 24:00")
		} else if at >= 0 {
			s.SaleTime = at
		}
		if minutes := row.Int("transfer_minutes", 0); minutes > maxTransferMinutes {
			row.Fail("transfer_minutes is more than a day")
		} else {
			s.Transfer = time.Duration(minutes) * time.Minute
		}
		if i, ok := fromFeed[strings.ToLower(s.Name)]; ok {
			timed[r.draft.Stations[i].Name] = s.Transfer > 0
			r.draft.Stations[i] = overlay(r.draft.Stations[i], s)
			delete(fromFeed, strings.ToLower(s.Name))
		} else if s.Name != "" {
			r.draft.Stations = append(r.draft.Stations, s)
		}
	}
	// The operator's time for a station wins over the feed's times between its platforms.
	r.draft.Transfers = slices.DeleteFunc(r.draft.Transfers, func(t dictionary.TransferDraft) bool { return t.Walk && timed[t.From.Station] })
}

func coordinatesOf(row *table.Row) dictionary.Coordinates {
	c := dictionary.Coordinates{Lat: row.Float("lat"), Lon: row.Float("lon")}
	switch {
	case c.OnEarth():
		return c
	case !row.Faulty && row.Value("lat")+row.Value("lon") != "":
		row.Fail("a station needs both lat, from -90 to 90, and lon, from -180 to 180, or neither")
	}
	return dictionary.Coordinates{}
}

// readNames puts the folder's names before a feed's, so that they are the ones shown.
func (r reader) readNames() {
	var own []dictionary.NameDraft
	for row := range r.rows(names) {
		name := dictionary.OtherName{Name: row.Need("name"), Language: row.Language("language")}
		if station := row.Need("station"); !row.Faulty {
			own = append(own, dictionary.NameDraft{At: row.At, Station: station, OtherName: name})
		}
	}
	r.draft.Names = append(own, r.draft.Names...)
}

// readTransfers puts the folder's rules before a feed's, so that they win.
func (r reader) readTransfers() {
	var own []dictionary.TransferDraft
	for row := range r.rows(transfers) {
		t := dictionary.Transfer{
			From: dictionary.TransferEnd{Station: row.Need("from"), Trains: row.Text("from_train")},
			To:   dictionary.TransferEnd{Station: row.Need("to"), Trains: row.Text("to_train")},
			Kind: table.Parse(row, "kind", dictionary.Allowed, parseKind), Least: dictionary.UsualWait,
		}
		switch seconds := 60*row.Int("minutes", 0) + row.Int("seconds", 0); {
		case seconds > 60*maxTransferMinutes:
			row.Fail("the time for the transfer is more than a day")
		case t.Kind == dictionary.Forbidden:
		case t.Kind == dictionary.StayAboard || row.Value("minutes")+row.Value("seconds") != "":
			t.Least = time.Duration(seconds) * time.Second
		}
		if !row.Faulty {
			own = append(own, dictionary.TransferDraft{At: row.At, Transfer: t})
		}
	}
	r.draft.Transfers = append(own, r.draft.Transfers...)
}

func parseKind(text string) (dictionary.TransferKind, error) {
	switch kind := dictionary.TransferKind(strings.ReplaceAll(text, " ", "_")); kind {
	case dictionary.Allowed, dictionary.Forbidden, dictionary.StayAboard:
		return kind, nil
	}
	return "", errors.New("is none of the kinds allowed, forbidden and stay_aboard")
}
