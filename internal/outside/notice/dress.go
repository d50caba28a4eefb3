package notice

import (
	"bytes"
	"cmp"
	"html/template"

	"github.com/wneessen/go-mail"

	"railpool/internal/kit/brand"
)

var dressed = template.Must(template.New("").Parse(`<!doctype html>
<html lang="{{.Language}}"><body style="margin:0;padding:16px;font-family:sans-serif">
<h1 style="font-size:20px;padding-bottom:8px;border-bottom:4px solid {{.Colour}}">
{{- if .Logo}}<img src="cid:logo" alt="" height="32" style="vertical-align:middle"> {{end}}{{.Name}}</h1>
<div style="white-space:pre-wrap">{{.Text}}</div>
</body></html>
`))

// dress adds a version of a message in the railway's colour and under its logo, if it has either. Mail programs do not show SVG.
func dress(msg *mail.Msg, m Message, b *brand.Brand) error {
	logo := b.Image != nil && b.ImageType != "image/svg+xml"
	if !logo && b.Colour == "" {
		return nil
	}
	if logo {
		if err := msg.EmbedReader("logo", bytes.NewReader(b.Image), mail.WithFileContentType(mail.ContentType(b.ImageType))); err != nil {
			return err
		}
	}
	return msg.AddAlternativeHTMLTemplate(dressed, map[string]any{
		"Language": m.Language, "Name": b.Name, "Colour": cmp.Or(b.Colour, "#444444"), "Logo": logo, "Text": m.Text,
	})
}
