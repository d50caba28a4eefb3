// Package roster reads a group's list of passengers as people paste or save it: with or without a header, as text or as a workbook.
package roster

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/width"

	"railpool/dictionary"
	"railpool/dictionary/sheet"
	"railpool/dictionary/table"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/rules"
)

// Limits on a list.
const (
	MaxBytes    = 1 << 20
	maxUnzipped = 16 << 20
	maxRows     = 1000
)

// Row is one passenger of a list. One with a Problem holds what could be read.
type Row struct {
	Line      int
	Passenger identity.Passenger
	Fare      rules.FareType
	Problem   string
}

// Reader reads lists for one railway.
type Reader struct {
	Documents identity.Kinds
	Fares     *rules.Fare
	Type      string // of the documents that name none and could be of several
	Encoding  string // of text that is not Unicode
}

var columns = []table.Column{
	{Name: "name", Aliases: "full_name passenger passenger_name 姓名 乘车人 乘客 旅客姓名", Required: true},
	{Name: "id_number", Aliases: "document_number 证件号 证件号码 | 身份证 身份证号 身份证号码 护照号 护照号码 id id_no number passport passport_number passport_no national_id", Required: true},
	{Name: "id_type", Aliases: "document_type 证件类型 证件种类 | type document 证件"},
	{Name: "country", Aliases: "nationality 国家 国籍 签发国"},
	{Name: "birth_date", Aliases: "date_of_birth dob born birthday 出生日期 生日"},
	{Name: "phone", Aliases: "mobile telephone phone_number 手机 手机号 手机号码 电话 联系电话"},
	{Name: "email", Aliases: "mail 邮箱 电子邮箱"},
	{Name: "fare", Aliases: "fare_type ticket_type 票种 旅客类型"},
}

// Read returns a list's rows, or says why it is no list at all.
func (r Reader) Read(data []byte) (rows []Row, err error) {
	draft := &dictionary.Draft{}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		sheet.WithSheets("the list", data, maxUnzipped, draft, func(sheets []table.Grid) { rows = r.rows(sheets, draft) })
	} else if legacy, unknown := htmlindex.Get(cmp.Or(r.Encoding, "utf-8")); unknown != nil {
		return nil, fault.Field("encoding", "is not the name of an encoding, such as gbk")
	} else if grids := table.CSV(draft, "the list", data, legacy); grids != nil {
		rows = r.rows(grids, draft)
	}
	switch {
	case draft.Unreadable:
		return nil, draft.Problems.Err()
	case len(rows) == 0:
		return nil, fault.New(fault.Invalid, "the list has no passenger: give a name and an ID number on each line").Because(fault.BadUpload)
	case len(rows) > maxRows:
		return nil, fault.New(fault.TooLarge, "a list may have %d rows", maxRows)
	}
	return rows, nil
}

func (r Reader) rows(grids []table.Grid, draft *dictionary.Draft) (rows []Row) {
	t := table.Find(grids, columns, nil)
	if len(t.Missing()) > 0 {
		return r.lines(grids[0])
	}
	for row := range t.Rows(draft) {
		read := Row{Line: row.At.Line, Passenger: identity.Passenger{
			Name: row.Text("name"), Phone: row.Value("phone"), Email: row.Value("email"),
			Document: identity.Document{Type: row.Value("id_type"), Number: row.Value("id_number"), Country: row.Value("country")},
		}}
		if born := row.Value("birth_date"); born != "" {
			date, err := row.ParseDate(born)
			if read.Passenger.BirthDate = date.String(); err != nil {
				read.Passenger.BirthDate, read.Problem = "", "birth_date: "+err.Error()
			}
		}
		if row.Faulty {
			read.Problem = "the row has more cells than the header; put quotes around a name that holds a comma"
		}
		if rows = append(rows, r.check(read, row.Value("fare"))); len(rows) > maxRows {
			break
		}
	}
	return rows
}

// bareLine is a line of a list that has no header: perhaps its number in the list, then a name, an ID number, and perhaps a phone number.
var bareLine = regexp.MustCompile(`^(?:\d{1,3}[.)、\s]\s*)?(\D*?)\s*([A-Za-z]{0,3}\d[\dA-Za-z.+-]{4,})(?:\s+(\+?\d[\d -]+))?$`)

// lines reads a list that has no header. Lines above its first passenger are a title.
func (r Reader) lines(grid table.Grid) (rows []Row) {
	for record, err := range grid.Records {
		text := strings.Join(strings.FieldsFunc(width.Fold.String(strings.Join(record.Cells, " ")), isSeparator), " ")
		switch parts := bareLine.FindStringSubmatch(text); {
		case err != nil:
			rows = append(rows, Row{Line: record.Line, Problem: err.Error()})
		case parts != nil:
			p := identity.Passenger{Name: parts[1], Document: identity.Document{Number: parts[2]}, Phone: parts[3]}
			rows = append(rows, r.check(Row{Line: record.Line, Passenger: p}, ""))
		case text != "" && (rows != nil || longNumber.MatchString(text)):
			rows = append(rows, Row{Line: record.Line, Problem: "give a name and then an ID number, or a header that names the columns"})
		}
		if len(rows) > maxRows {
			break
		}
	}
	return rows
}

var longNumber = regexp.MustCompile(`\d{6}`)

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|:", r) }

var rounded = regexp.MustCompile(`(?i)^\d\.\d+E\+?\d+$`)

// check normalizes a row, and gives it the first of its problems.
func (r Reader) check(row Row, fare string) Row {
	var err, unknownFare error
	row.Fare, unknownFare = r.fare(fare)
	if rounded.MatchString(row.Passenger.Number) {
		err = fault.Field("id_number", "a spreadsheet has rounded it; format the column as text, and type it again")
	} else if row.Passenger.Type, err = r.documentType(row.Passenger.Document); err == nil {
		row.Passenger, err = r.Documents.Passenger(row.Passenger)
	}
	if err = cmp.Or(err, unknownFare); err != nil {
		row.Problem = cmp.Or(row.Problem, err.Error())
	}
	return row
}

// calls reports whether a cell is a name, or all or the end of one of its labels, as 身份证 is of 居民身份证.
func calls(cell, name string, label rules.Label) bool {
	cell = identity.FoldName(cell)
	return cell == name || cell == identity.FoldName(label.En) || utf8.RuneCountInString(cell) > 1 && strings.HasSuffix(label.Zh, cell)
}

func (r Reader) fare(cell string) (rules.FareType, error) {
	if cell == "" {
		return "", nil
	}
	for kind := range r.Fares.Kinds {
		if calls(strings.TrimSuffix(cell, "票"), string(kind.Name), kind.Label) && (kind.Name != rules.Lap || !strings.HasPrefix(cell, "儿童")) {
			return kind.Name, nil
		}
	}
	return "", fault.Field("fare", "is not one of the railway's fares")
}

// documentType returns the type that a row names or, if it names none, the one that its number must be.
func (r Reader) documentType(id identity.Document) (string, error) {
	var fitting []string
	for _, kind := range r.Documents {
		_, err := r.Documents.Normalize(identity.Document{Type: kind.Name, Number: id.Number})
		switch {
		case id.Type != "" && calls(id.Type, kind.Name, kind.Label):
			return kind.Name, nil
		case id.Type == "" && kind.Name == identity.Resident && (err == nil || len(id.Number) >= 17):
			return kind.Name, nil // a mistyped one must not pass for a passport
		case err == nil:
			fitting = append(fitting, kind.Name)
		}
	}
	switch {
	case id.Type != "":
		return id.Type, nil
	case len(fitting) == 1:
		return fitting[0], nil
	case len(fitting) == 0 || slices.Contains(fitting, r.Type):
		return cmp.Or(r.Type, r.Documents[0].Name), nil
	}
	return "", fault.Field("id_type", "the number could be any of %s; say which", strings.Join(fitting, ", "))
}
