package api_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/api"
)

func TestSearchOnlyNodeHasNoStaffPages(t *testing.T) {
	server, err := api.New(api.Node{Clock: time.Now}, api.DefaultSettings())
	require.NoError(t, err)
	for path, status := range map[string]int{
		"/": http.StatusOK, "/docs": http.StatusOK, "/assets/passenger.js": http.StatusOK,
		"/kiosk": http.StatusNotFound, "/window": http.StatusNotFound, "/operator": http.StatusNotFound,
	} {
		answer := httptest.NewRecorder()
		server.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		require.Equal(t, status, answer.Code, path)
	}
}
