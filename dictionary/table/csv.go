package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"railpool/dictionary"
)

const (
	maxRowBytes = 1 << 20
	maxLines    = dictionary.MaxStops // empty ones included
)

// ErrTooLarge marks a row or a file that is past a limit. Reading stops there.
var ErrTooLarge = errors.New("too large")

// CSV returns the readings of a text file, one for each separator that it may
// use, or nil after recording why it is not text. Legacy, which may be nil, is
// the encoding of a file that is not Unicode.
func CSV(draft *dictionary.Draft, file string, data []byte, legacy encoding.Encoding) []Grid {
	if legacy == nil || utf8.Valid(data) {
		legacy = unicode.UTF8
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(legacy.NewDecoder()), data)
	if bad := bytes.IndexRune(text, utf8.RuneError); bad >= 0 || err != nil {
		at := dictionary.Position{File: file, Line: 1 + bytes.Count(text[:max(0, bad)], []byte("\n"))}
		cause := fmt.Sprintf("the text is not valid %s; save it as UTF-8, or name its encoding, such as gbk", legacy)
		draft.AbandonWith(dictionary.Problem{Position: at, Cause: cause, Option: dictionary.EncodingOption})
		return nil
	}
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	if bytes.Count(text, []byte("\n")) > maxLines {
		draft.Abandon(dictionary.Position{File: file}, "a table may have at most %d rows", maxLines)
		return nil
	}
	text = bytes.TrimRight(text, "\x1a")
	var grids []Grid
	for _, separator := range ",;\t|，" {
		grids = append(grids, Grid{File: file, Records: records(text, separator), Separator: separator})
	}
	return grids
}

func records(text []byte, separator rune) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		source := &io.LimitedReader{R: bytes.NewReader(text)}
		reader := newReader(source, separator)
		for line := 0; ; {
			source.N = maxRowBytes
			start := reader.InputOffset()
			cells, err := reader.Read()
			if source.N == 0 {
				yield(Record{Line: line + 1}, fmt.Errorf("the row is %w: the limit is 1 MiB", ErrTooLarge))
				return
			}
			if errors.Is(err, io.EOF) {
				return
			}
			if parse, failed := errors.AsType[*csv.ParseError](err); failed {
				line = parse.StartLine
				cells, err = rereadQuotes(text[start:reader.InputOffset()], separator, parse)
			} else {
				line, _ = reader.FieldPos(0)
			}
			if !yield(Record{line, cells}, err) {
				return
			}
		}
	}
}

func newReader(source io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(source)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// rereadQuotes accepts a quote inside an unquoted cell. Lazy quoting is kept to
// that one row, because over a whole file it lets an open quote swallow the rest.
func rereadQuotes(row []byte, separator rune, cause *csv.ParseError) ([]string, error) {
	if !errors.Is(cause, csv.ErrBareQuote) {
		return nil, errors.New("a quoted cell is not closed, or has text after its closing quote")
	}
	reader := newReader(bytes.NewReader(row), separator)
	reader.LazyQuotes = true
	return reader.Read()
}
