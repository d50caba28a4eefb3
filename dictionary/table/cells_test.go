package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

var readers = map[string]func(*table.Row) any{
	"text":     func(r *table.Row) any { return r.Text("cell") },
	"int":      func(r *table.Row) any { return r.Int("cell", -1) },
	"km":       func(r *table.Row) any { return r.Km("cell") },
	"amount":   func(r *table.Row) any { return r.Amount("cell") },
	"date":     func(r *table.Row) any { return r.Date("cell") },
	"weekdays": func(r *table.Row) any { return r.Weekdays("cell") },
	"bool":     func(r *table.Row) any { return r.Bool("cell", true) },
	"time":     func(r *table.Row) any { return dictionary.Offset(r.Time("cell")) },
}

// read returns a cell's value, or the cause of its problem after a "!".
func read(kind string, separator rune, cell string) string {
	grid := table.Grid{Separator: separator, Records: func(yield func(table.Record, error) bool) {
		_ = yield(table.Record{Line: 1, Cells: []string{"cell", "other"}}, nil) &&
			yield(table.Record{Line: 2, Cells: []string{cell, "x"}}, nil)
	}}
	var draft dictionary.Draft
	var value any
	for row := range table.Find([]table.Grid{grid}, []table.Column{{Name: "cell", Required: true}}, nil).Rows(&draft) {
		value = readers[kind](row)
	}
	if len(draft.Problems.List) > 0 {
		return "!" + draft.Problems.List[0].Cause
	}
	return fmt.Sprint(value)
}

// cases are a kind, a separator (0 for a workbook), what is wanted, and cells separated by |.
var cases = []struct {
	kind        string
	separator   rune
	want, cells string
}{
	{"time", ',', "08:05", "8:05|08:05:00| ０８：０５ |8:05 AM|0805|805|8时05分|上午8:05|8h05|0.336805556|1899-12-30 08:05:00"},
	{"time", ',', "20:05", "8:05 pm|8:05:00 p.m.|下午8:05"},
	{"time", ',', "00:05", "12:05 AM"},
	{"time", ',', "24:47", "24:47|00:47+1|00:47 (+1)|次日00:47"},
	{"time", ',', "123:00:30", "123:00:30"},
	{"time", 0, "06:00", "0.25|46466.25"},
	{"time", ',', "!is not a time", "8:60|8.05|0.30|8|8:5|-8:05|13:05 am|nan:00|2575"},
	{"time", 0, "!is not a time", "8.05|-0.5"},
	{"date", ',', "2027-03-20", "2027/3/20|2027.03.20|20270320|２０２７年３月２０日|46466|20/3/2027|3/20/2027|20.03.2027|20 MAR 2027|2027-03-20 00:00:00"},
	{"date", ',', "!day or the month first", "01/02/2027"},
	{"date", ',', "!is not a date", "2027-02-30|27-03-20|3月20日|2027-03-20 08:00"},
	{"amount", ',', "53800", "538|¥538.00|￥５３８|538元|CNY 538|538,00|5.38E+02"},
	{"amount", ',', "123400", "1,234|1,234.00|1 234"},
	{"amount", ';', "123450", "1234,5|1.234,50|1,234.50"},
	{"amount", 0, "46", "0.46000000000000002"},
	{"amount", ';', "!thousands or decimals", "1.200|1,200"},
	{"amount", ',', "!not in CNY", "$5|5 €"},
	{"amount", ',', "!too many decimals", "5.385"},
	{"amount", ',', "!negative", "-5"},
	{"km", ',', "1171.5", "1171.5|1,171.5 km|1171.5公里"},
	{"km", ',', "-1", "----|—|n/a|"},
	{"km", ',', "!not a number", "inf|12 miles|1.2.3"},
	{"int", ',', "7", "7|07|7.0|７|7车|'07"},
	{"int", ',', "!whole", "7.5|99999999999"},
	{"weekdays", ',', "mon tue wed thu fri", "1111100|12345|1-5|Mon-Fri|monday to friday|周一至周五|工作日"},
	{"weekdays", ',', "mon fri sat sun", "Fri-Mon|1,5,6,7|周一、五、六、日|mo fr sa su"},
	{"weekdays", ',', "!days of the week", "11|8|0|mon-|t"},
	{"bool", ',', "false", "No|FALSE|0|否"},
	{"bool", ',', "!yes", "maybe|-|2"},
	{"text", ',', "北京南", "北 京 南|\u3000北京南\u00a0"},
	{"text", ',', "G1011", `Ｇ１０１１|="G1011"`},
	{"text", ',', "'s-Hertogenbosch", "'s-Hertogenbosch"},
}

func TestCells(t *testing.T) {
	for _, c := range cases {
		for cell := range strings.SplitSeq(c.cells, "|") {
			got := read(c.kind, c.separator, cell)
			if cause, refused := strings.CutPrefix(c.want, "!"); refused {
				require.Regexp(t, "^!.*"+cause, got, "%s %q", c.kind, cell)
			} else {
				require.Equal(t, c.want, got, "%s %q", c.kind, cell)
			}
		}
	}
}

// FuzzCells checks that no cell panics a reader, and that what is read is read the same when written back.
func FuzzCells(f *testing.F) {
	for _, c := range cases {
		for cell := range strings.SplitSeq(c.cells, "|") {
			f.Add(cell, c.separator == 0)
		}
	}
	f.Fuzz(func(t *testing.T, cell string, workbook bool) {
		separator := ','
		if workbook {
			separator = 0
		}
		for kind := range readers {
			value := read(kind, separator, cell)
			if (kind == "text" || kind == "weekdays") && !strings.HasPrefix(value, "!") {
				require.Equal(t, value, read(kind, ',', table.Guard(value)))
			}
		}
	})
}
