package sheet

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"iter"
	"path"

	"github.com/xuri/excelize/v2"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

const (
	maxSheets = 1000
	maxCells  = 50_000_000 // of one workbook, counting the blanks left of a cell
)

// ReadWorkbook reads the timetable from every visible sheet of an .xlsx file that has one.
func ReadWorkbook(name string, data []byte, given table.HeadingMap, draft *dictionary.Draft) {
	WithSheets(name, data, table.MaxFileBytes, draft, func(grids []table.Grid) {
		var tables []*table.Table
		for _, grid := range grids {
			tables = append(tables, table.Find([]table.Grid{grid}, columns, given))
		}
		read(tables, given, draft)
	})
}

// WithSheets calls use with the visible sheets of an .xlsx file that unzips to at most a size, or records why there are none.
func WithSheets(name string, data []byte, size int64, draft *dictionary.Draft, use func([]table.Grid)) {
	at := dictionary.Position{File: name}
	// Equal limits keep excelize from unpacking anything to disk.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{RawCellValue: true, UnzipSizeLimit: size, UnzipXMLSizeLimit: size})
	if err == nil {
		defer book.Close()
		err = checkSheets(book)
	}
	if err != nil {
		draft.Abandon(at, "the workbook is damaged or too large: %v", err)
		return
	}
	names := book.GetSheetList()
	properties, err := book.GetWorkbookProps()
	if err != nil || len(names) > maxSheets {
		draft.Abandon(at, "the workbook is damaged or has more than %d sheets", maxSheets)
		return
	}
	w := &workbook{file: book}
	var grids []table.Grid
	for _, sheet := range names {
		grid := table.Grid{File: name + "[" + sheet + "]", Records: w.records(sheet)}
		grid.Date1904 = properties.Date1904 != nil && *properties.Date1904
		if visible, err := book.GetSheetVisible(sheet); err == nil && !visible {
			draft.Note("%s is hidden and is ignored", grid.File)
			continue
		}
		grids = append(grids, grid)
	}
	if grids == nil {
		draft.Abandon(at, "the workbook has no visible sheet")
		return
	}
	use(grids)
}

// checkSheets refuses broken XML, at which excelize's rows would end without an error.
func checkSheets(book *excelize.File) error {
	for name, content := range book.Pkg.Range {
		if data, ok := content.([]byte); ok && path.Dir(name.(string)) == "xl/worksheets" {
			if err := xml.Unmarshal(data, new(struct{})); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

type workbook struct {
	file  *excelize.File
	cells int
}

func (w *workbook) records(sheet string) iter.Seq2[table.Record, error] {
	return func(yield func(table.Record, error) bool) {
		rows, err := w.file.Rows(sheet)
		if err != nil {
			yield(table.Record{Line: 1}, err)
			return
		}
		defer rows.Close()
		line := 1
		for ; rows.Next(); line++ {
			cells, err := rows.Columns(excelize.Options{RawCellValue: true})
			if w.cells += 1 + len(cells); w.cells > maxCells {
				err = fmt.Errorf("the workbook is %w: the limit is %d cells", table.ErrTooLarge, maxCells)
			}
			if !yield(table.Record{Line: line, Cells: cells}, err) || err != nil {
				return
			}
		}
		if err := rows.Error(); err != nil {
			yield(table.Record{Line: line}, err)
		}
	}
}
