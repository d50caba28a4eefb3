// Package guide follows docs/own-railway.md word for word, with the real program and a small invented feed.
package guide
