// Package roster reads a group's list of passengers as people paste or save it: with or without a header, as text or as a workbook.
package roster

import (
	"bytes"
	"cmp"

	"golang.org/x/text/encoding/htmlindex"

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
	{Name: "id_number", Aliases: "document_number 证件号 证件号码 | 身份证 身份证号 身份证号码 护照号 护照号码 id id_no number passport passport_number passport_no national_id national_id_number", Required: true},
	{Name: "id_type", Aliases: "document_type 证件类型 证件种类 | type document 证件"},
	{Name: "country", Aliases: "nationality 国家 国籍 签发国"},
	{Name: "birth_date", Aliases: "date_of_birth dob born birthday 出生日期 生日"},
	{Name: "phone", Aliases: "mobile telephone phone_number 手机 手机号 手机号码 电话 联系电话"},
	{Name: "email", Aliases: "mail 邮箱 电子邮箱"},
	{Name: "fare", Aliases: "fare_type ticket_type 票种 旅客类型"},
}

// surelyHeader is how many known headings make a row the header, even if it lacks one that is needed.
const surelyHeader = 3

// Read returns a list's rows, or says why it is no list at all.
func (r Reader) Read(data []byte) (rows []Row, err error) {
	draft := &dictionary.Draft{}
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, fault.New(fault.Invalid, "the list is an old .xls file, or has a password; save it as a plain .xlsx or .csv").Because(fault.BadUpload)
	} else if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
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
	if len(t.Missing()) > 0 && t.Found() < surelyHeader {
		return r.lines(grids[0])
	}
	for row := range t.Rows(draft) {
		read := Row{Line: row.At.Line, Fare: rules.FareType(row.Value("fare")), Passenger: identity.Passenger{
			Name: row.Text("name"), Phone: row.Value("phone"), Email: row.Value("email"), BirthDate: row.Value("birth_date"),
			Document: identity.Document{Type: row.Value("id_type"), Number: row.Value("id_number"), Country: row.Text("country")},
		}}
		if row.Faulty {
			read.Problem = "the row has more cells than the header; put quotes around a name that holds a comma"
		}
		if rows = append(rows, r.check(read, grids[0])); len(rows) > maxRows {
			break
		}
	}
	return rows
}
