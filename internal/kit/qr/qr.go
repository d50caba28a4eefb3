// Package qr draws QR codes.
package qr

import (
	"io"

	goqr "github.com/piglig/go-qr"
)

// The pixels of one module, and the modules of the margin that the standard asks for.
const (
	scale  = 8
	margin = 4
)

// WritePNG writes a picture of the code for some text.
func WritePNG(w io.Writer, text string) error {
	code, err := goqr.EncodeText(text, goqr.Medium)
	if err != nil {
		return err
	}
	return code.WriteAsPNG(goqr.NewQrCodeImgConfig(scale, margin), w)
}
