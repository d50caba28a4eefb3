package roster

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/rules"
)

const (
	zhang = "11010519491231002X"
	clean = "name,id_number\n张三," + zhang + "\nMary Ann Lee,E1234567\n"
)

var pair = []identity.Passenger{
	{Name: "张三", Document: identity.Document{Type: "resident", Number: zhang}},
	{Name: "Mary Ann Lee", Document: identity.Document{Type: "passport", Number: "E1234567"}},
}

// reader takes some documents, or else China's, and reads a doubtful number as a passport's.
func reader(t *testing.T, documents ...identity.Kind) Reader {
	kinds, err := identity.Compile(documents)
	require.NoError(t, err)
	return Reader{Documents: kinds, Fares: &rules.Fare{ChildAge: 6, AdultAge: 14}, Type: identity.Passport}
}

func rowsOf(t *testing.T, r Reader, list string) []Row {
	t.Helper()
	rows, err := r.Read([]byte(list))
	require.NoError(t, err)
	return rows
}

func passengers(t *testing.T, r Reader, list string) (all []identity.Passenger) {
	t.Helper()
	for _, row := range rowsOf(t, r, list) {
		assert.Empty(t, row.Problem, "line %d of %q", row.Line, list)
		all = append(all, row.Passenger)
	}
	return all
}

func encoded(t *testing.T, e encoding.Encoding, text string) string {
	text, err := e.NewEncoder().String(text)
	require.NoError(t, err)
	return text
}

func workbook(t *testing.T, rows ...[]any) string {
	book := excelize.NewFile()
	for i, row := range rows {
		require.NoError(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	data, err := book.WriteToBuffer()
	require.NoError(t, err)
	return data.String()
}

func TestAListReadsTheSameHoweverItIsSavedOrTyped(t *testing.T) {
	_, body, _ := strings.Cut(clean, "\n")
	lists := map[string]string{
		"BOM and CRLF":       "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":             encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), strings.ReplaceAll(clean, ",", "\t")),
		"title":              "Class 3 outing,\n2027-03-20,\n\n" + clean,
		"title, no header":   "Outing on 2027-03-20\n2027年春游名单\n" + body,
		"empty rows":         strings.ReplaceAll(clean, "\n", "\n,\n\n"),
		"Chinese header":     "姓名,证件号码\n" + body,
		"capitals":           "FULL NAME,ID No.\n" + body,
		"other columns":      "序号,身份证号,姓名,性别\n1," + zhang + ",张 三,男\n2,e1234567,Mary Ann Lee,女\n",
		"types":              "姓名,证件类型,证件号码,国籍\n张三,身份证," + zhang + ",中国\nMary Ann Lee,Passport,E1234567,\n",
		"kept as text":       "name,id_number\n张三,\"=\"\"" + zhang + "\"\"\"\nMary Ann Lee,Ｅ１２３４５６７\n",
		"numbered":           "1.张三" + zhang + "\n2) Mary Ann Lee: E1234567\n",
		"numbered in China":  "1、张 三 男 110105 19491231 002x\n2、Mary Ann Lee E1234567\n",
		"ruled":              "```\n" + body + "-----\n```",
		"bullets":            "- 张三 " + zhang + "\n• Mary Ann Lee E1234567\n",
		"number first":       "1\t" + zhang + "\t张三\n2\tE1234567\tMary Ann Lee\n",
		"types, no header":   "张三 身份证号：" + zhang + "\nMary Ann Lee passport E1234567\n",
		"names in two cells": "First name,Last name,ID\n张,三," + zhang + "\nMary Ann,Lee,E1234567\n",
		"workbook":           workbook(t, []any{"Outing"}, nil, []any{"Name", "ID number"}, []any{"张三", zhang}, []any{"Mary Ann Lee", "E1234567"}),
		"bare workbook":      workbook(t, []any{"张三", zhang}, []any{"Mary Ann Lee", "E1234567"}),
	}
	for _, separator := range []string{",", "\t", ";", " ", "   ", "，", " | "} {
		lists[fmt.Sprintf("%q", separator)] = strings.ReplaceAll(clean, ",", separator)
		lists[fmt.Sprintf("%q, no header", separator)] = strings.ReplaceAll(body, ",", separator)
	}
	for name, list := range lists {
		t.Run(name, func(t *testing.T) { assert.Equal(t, pair, passengers(t, reader(t), list)) })
	}
}

func TestEveryColumnIsReadWithAHeaderOrWithout(t *testing.T) {
	want := Row{Line: 2, Fare: rules.Child, Passenger: identity.Passenger{
		Name: "Julia Child", Document: identity.Document{Type: "passport", Number: "E1234567", Country: "NA"},
		BirthDate: "2018-05-17", Phone: "+264 81 234567", Email: "julia@example.com",
	}}
	for _, top := range []string{"Passenger,Document,Number,Nationality,DOB,Mobile,E-mail,票种", "Outing"} {
		list := top + "\nJulia Child,护照,E1234567,NA,17/05/2018,+264 81 234567,julia@example.com,儿童票"
		assert.Equal(t, []Row{want}, rowsOf(t, reader(t), list), top)
	}
}

func TestBirthDatesInAnySpellingAndOfAnyAge(t *testing.T) {
	for _, born := range []time.Time{time.Date(1955, 5, 17, 0, 0, 0, 0, time.UTC), time.Unix(0, 0).UTC(), time.Date(2018, 5, 17, 0, 0, 0, 0, time.UTC)} {
		lists := []string{workbook(t, []any{"name", "id", "born"}, []any{"Lee", "E1234567", born}), workbook(t, []any{"Lee", "E1234567", born})}
		for _, form := range []string{"2006-01-02", "2006/1/2", "20060102", "2006年1月2日", "02.01.2006", "02/01/2006", "1/2/2006", "2-Jan-2006"} {
			lists = append(lists, "name,id,born\nLee,E1234567,"+born.Format(form), "Lee E1234567 "+born.Format(form))
		}
		for _, list := range lists {
			p := passengers(t, reader(t), list)[0]
			assert.Equal(t, born.Format(time.DateOnly), p.BirthDate, "%.60q", list)
			assert.Empty(t, p.Phone)
		}
	}
}

func TestABadRowNamesItsCauseAndSparesTheOthers(t *testing.T) {
	const header = "name;id_number;birth_date;fare;id_type\n"
	for line, cause := range map[string]string{
		header + "李四;1.1E+17":                          "a spreadsheet has rounded it",
		header + "李四;1,10105E+17":                      "a spreadsheet has rounded it",
		header + "李四;110105194912311000":               "a spreadsheet has rounded it",
		header + "李四;110105194912310021":               "check character",
		header + "李四;":                                 "id_number",
		header + ";E7654321":                           "name: is required",
		header + "Lee;E7654321;05/06/1990":             "the day or the month first",
		header + "Lee;E7654321;17-May-55":              "four digits of its year",
		header + "Lee;E7654321;1990":                   "birth_date: is not a date",
		header + "Lee;E7654321;;pensioner":             "fare: is not one of",
		header + "Lee;E7654321;;;licence":              "id_type: must be one of",
		header + "Lee;Ann;E7654321;;;passport":         "more cells than the header",
		"Outing\n李四 1.1E+17":                           "a spreadsheet has rounded it",
		"Outing\nLee E7654321 05/06/1990":              "the day or the month first",
		"Outing\nLee E7654321 vegetarian":              "a header that names the columns",
		"Outing\n" + strings.Repeat("Lee 123456 ", 30): "a header that names the columns",
	} {
		rows := rowsOf(t, reader(t), line+"\n张三;"+zhang)
		require.Len(t, rows, 2, line)
		assert.Equal(t, 2, rows[0].Line, line)
		assert.Contains(t, rows[0].Problem, cause, line)
		assert.Equal(t, Row{Line: 3, Passenger: pair[0]}, rows[1], line)
	}
	rows := rowsOf(t, reader(t), workbook(t, []any{"姓名", "身份证号"}, []any{"李四", 1.10105194912311e17}))
	assert.Contains(t, rows[0].Problem, "a spreadsheet has rounded it")
	rows = rowsOf(t, reader(t), "张三 "+zhang+"\n李四")
	assert.Contains(t, rows[1].Problem, "give a name and then an ID number")
}

func TestARailwaysOwnDocuments(t *testing.T) {
	r := reader(t, identity.Kind{Name: "national_id", Label: rules.Label{En: "National ID"}, Form: "[0-9]{7,8}"}, identity.Kind{Name: "passport"})
	want := []identity.Passenger{{Name: "Amani", Document: identity.Document{Type: "national_id", Number: "1234567"}}}
	r.Type = ""
	assert.Contains(t, rowsOf(t, r, "Amani 1234567")[0].Problem, "could be any of national_id, passport")
	assert.Equal(t, "passport", passengers(t, r, "Amani AK123456")[0].Type)
	assert.Equal(t, want, passengers(t, r, "Amani National ID 1234567"))
	r.Type = "national_id"
	for _, list := range []string{"Amani 1234567", "name,id\nAmani,1234567.0", workbook(t, []any{"Name", "National ID"}, []any{"Amani", 1234567})} {
		assert.Equal(t, want, passengers(t, r, list))
	}
}

func TestWhatIsNoListIsRefusedWithItsCause(t *testing.T) {
	r, gbk := reader(t), encoded(t, simplifiedchinese.GBK, clean)
	for list, cause := range map[string]string{
		"":                                   "has no passenger",
		"name,id_number\n":                   "has no passenger",
		"张三\n李四\n":                           "has no passenger",
		gbk:                                  "name its encoding",
		"PK\x03\x04 and no more":             "the workbook is damaged",
		"\xd0\xcf\x11\xe0\xa1\xb1":           "old .xls file",
		"id,born,fare\nE1234567,,adult":      "the header has no column name",
		"name,name,id\nLee,Ann,E1234567":     "both name the column name",
		"name,id\n\"Lee,E1234567\n":          "a quoted cell is not closed",
		strings.Repeat("Lee E12345\n", 1001): "may have 1000 rows",
	} {
		_, err := r.Read([]byte(list))
		assert.ErrorAs(t, err, new(*fault.Error), "%.40q", list)
		assert.ErrorContains(t, err, cause, "%.40q", list)
	}
	r.Encoding = "gbk"
	assert.Equal(t, pair, passengers(t, r, gbk))
	r.Encoding = "morse"
	_, err := r.Read([]byte(gbk))
	assert.ErrorContains(t, err, "is not the name of an encoding")
}
