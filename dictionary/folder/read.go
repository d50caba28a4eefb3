package folder

import (
	"iter"
	"path"
	"strings"

	"railpool/dictionary"
	"railpool/dictionary/table"
	"railpool/internal/rail/money"
)

type reader struct {
	files *table.Files
	draft *dictionary.Draft
}

// Read reads a whole folder into the draft, apart from its settings.
func Read(files *table.Files, draft *dictionary.Draft) {
	r := reader{files, draft}
	for _, name := range []string{Trains, Stops} {
		if !files.Has(name) {
			draft.Abandon(dictionary.Position{File: name}, "the file is missing")
		}
	}
	r.readTrains()
	r.readStops()
	r.readRest()
}

// ReadRest reads the files that ExportRest writes, apart from the settings, for trains that the draft already has.
func ReadRest(files *table.Files, draft *dictionary.Draft) { reader{files, draft}.readRest() }

// ReadSettings reads the currency, fare step, zone, agency and language. Sums cannot be read before it.
func ReadSettings(files *table.Files, draft *dictionary.Draft) {
	seen := false
	for row := range (reader{files, draft}).rows(settings) {
		if seen {
			row.Fail("the file has one row, with the columns currency, fare_step, timezone, agency and language")
			return
		}
		seen = true
		if code := row.Text("currency"); code != "" {
			var err error
			if draft.Currency, err = money.Currency(code); err != nil {
				row.Fail("%v", err)
			}
		}
		draft.Agency, draft.Language = row.Label("agency"), row.Language("language")
		draft.Zone, draft.FareStep = row.Zone("timezone"), row.Amount("fare_step")
		if row.Value("fare_step") != "" && !row.Faulty && (draft.FareStep < 1 || draft.FareStep > maxFareStep) {
			row.Fail("fare_step is not above 0 and at most %s", maxFareStep.Format(draft.Money()))
		}
	}
}

const (
	maxFareStep        = money.Amount(10_000_000)
	maxTransferMinutes = 24 * 60
)

// rows yields the rows of a file, if the folder has it.
func (r reader) rows(file string) iter.Seq[*table.Row] {
	t := r.files.Open(r.draft, file, columns[file])
	if t == nil && r.files.Has(file) && !r.draft.Unreadable {
		r.draft.Abandon(dictionary.Position{File: file}, "the file is empty; give it its header or delete it")
	}
	if t != nil && t.Found() == 0 {
		r.draft.Abandon(t.At(), "there is no header with the columns %s", strings.Join(table.Names(columns[file]), ", "))
		t = nil
	}
	if t != nil {
		r.checkHeadings(file, t)
	}
	return t.Rows(r.draft)
}

// checkHeadings refuses one that is a slip away from an absent column: ignoring
// "weekdys" would run a train daily.
func (r reader) checkHeadings(file string, t *table.Table) {
	for _, heading := range t.Unknown {
		for _, column := range columns[file] {
			if !t.Has(column.Name) && table.Misspelt(heading, column.Name) {
				r.draft.Problems.Add(t.At(), "the column %q is unknown; is it %s?", heading, column.Name)
			}
		}
		r.draft.Note("%s: the column %.40q is ignored", file, heading)
	}
}

// checkNames refuses a file that was surely meant to be read, such as fare.csv or fares.xlsx.
func (r reader) checkNames() {
	for _, name := range r.files.Names() {
		if columns[name] != nil {
			continue
		}
		stem, _, _ := strings.Cut(name, ".")
		for known := range columns {
			if known != Stops && !r.files.Has(known) && table.Misspelt(stem, strings.TrimSuffix(known, ".csv")) {
				r.draft.Problems.Add(dictionary.Position{File: name}, "the file is not read; save it as %s", known)
			}
		}
		if path.Ext(name) == ".csv" {
			r.draft.Note("the file %s is ignored", name)
		}
	}
}

// readRest reads the files that any format may take from a folder.
func (r reader) readRest() {
	r.checkNames()
	r.readExceptions()
	r.readStations()
	r.readNames()
	r.readTransfers()
	for row := range r.rows(consists) {
		car := dictionary.CarDraft{At: row.At, Consist: row.Need("consist"), Car: dictionary.Car{
			Car: needInt(row, "car"), Class: row.Need("class"), Places: needInt(row, "places"), Layout: row.Text("layout"),
			Wheelchair: row.Value("wheelchair"), Companion: row.Value("companion"),
		}}
		if car.Faulty = row.Faulty; car.Consist != "" {
			r.draft.Cars = append(r.draft.Cars, car)
		}
	}
	for row := range r.rows(tariffs) {
		rate := dictionary.RateDraft{At: row.At, Tariff: row.Need("tariff"), Rate: dictionary.Rate{
			Class: row.Need("class"), Level: row.Text("level"), Base: row.Amount("base"), PerKm: row.Rate("per_km"),
		}}
		if blank := row.Value("base") == "" || row.Value("per_km") == ""; blank && rate.Base == 0 && rate.PerKm == 0 && !row.Faulty {
			row.Fail("base and per_km are both blank or 0")
		}
		if rate.Tariff != "" {
			r.draft.Rates = append(r.draft.Rates, rate)
		}
	}
	for row := range r.rows(fares) {
		fare := dictionary.FareDraft{
			At: row.At, Train: row.Need("train"), Variant: row.Text("variant"), From: row.Need("from"), To: row.Need("to"),
			Class: row.Need("class"), Level: row.Text("level"), Price: row.Amount("price"),
		}
		if row.NeedValue("price"); !row.Faulty {
			r.draft.Fares = append(r.draft.Fares, fare)
		}
	}
}

func needInt(row *table.Row, column string) int {
	row.NeedValue(column)
	return row.Int(column, 0)
}
