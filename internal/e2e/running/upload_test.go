package running

import (
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

// beginUpload announces a body of some length. It returns where to write it, and the status once there is one.
func beginUpload(t *testing.T, r *rw.Railway, length int) (io.WriteCloser, <-chan int) {
	body, sender := io.Pipe()
	t.Cleanup(func() { _ = sender.Close() })
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, r.URL+"/v1/dictionaries", body)
	require.NoError(t, err)
	request.ContentLength = int64(length)
	request.Header.Set("Authorization", "Bearer "+r.Operator.Token)
	request.Header.Set("Expect", "100-continue") // so a write returns only once the node is reading
	status := make(chan int, 1)
	go func() {
		defer close(status)
		if response, err := http.DefaultClient.Do(request); err == nil {
			status <- response.StatusCode
			_ = response.Body.Close()
		}
	}()
	return sender, status
}

func TestUploadsAreBoundedAndTakeTurns(t *testing.T) {
	r := rw.Start(t, rw.Options{})
	_, status := beginUpload(t, r, 128<<20+1)
	require.Equal(t, http.StatusRequestEntityTooLarge, <-status)

	zip := revised(t).Zip(t)
	sender, status := beginUpload(t, r, len(zip))
	_, err := sender.Write(zip[:100])
	require.NoError(t, err)
	second := r.Operator.Post("/v1/dictionaries", line.Zip(t))
	second.Refused(429, "too_fast")
	require.NotEmpty(t, second.Header.Get("Retry-After"))
	_, err = sender.Write(zip[100:])
	require.NoError(t, err)
	require.NoError(t, sender.Close())
	require.Equal(t, http.StatusOK, <-status)
	require.Equal(t, 3, upload(t, r, line).Version)
}
