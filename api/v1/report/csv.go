package report

import (
	"fmt"
	"io"
	"time"

	"railpool/dictionary/table"
	"railpool/internal/rail/money"
)

// Table is a report that can be laid out in rows.
type Table interface {
	// Title names the report's file.
	Title() string
	// Rows calls row with the headings, and then with each row's cells.
	Rows(row func(cells ...any))
}

// decimal is a number that has been written out, and must stay a number in a spreadsheet.
type decimal string

func major(amount money.Amount, currency string) decimal { return decimal(amount.Format(currency)) }

// WriteCSV writes a report for a spreadsheet, in which no text can become a formula.
func WriteCSV(w io.Writer, report Table) error { return writeRows(w, report.Rows) }

func writeRows(w io.Writer, rows func(row func(...any))) error {
	return table.Write(w, func(write func(...string)) {
		rows(func(cells ...any) {
			texts := make([]string, len(cells))
			for i, cell := range cells {
				switch cell := cell.(type) {
				case decimal:
					texts[i] = string(cell)
				case time.Time:
					texts[i] = cell.Format(time.RFC3339)
				default:
					texts[i] = table.Guard(fmt.Sprint(cell))
				}
			}
			write(texts...)
		})
	})
}
