package table

import (
	"encoding/csv"
	"io"
)

// Write writes the rows that fill gives as CSV. It starts with a byte order
// mark, without which Excel garbles Chinese. Text should pass through Guard.
func Write(w io.Writer, fill func(row func(cells ...string))) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	writer := csv.NewWriter(w)
	fill(func(cells ...string) { _ = writer.Write(cells) }) // the writer keeps its first error, which is returned below
	writer.Flush()
	return writer.Error()
}
