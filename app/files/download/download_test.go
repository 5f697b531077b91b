package download

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

const password, token = "hunter2", "tok-5f3a9c"

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func redirectTo(target string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, target, http.StatusFound) }
}

// get asks a server for a file, with credentials of two kinds.
func get(t *testing.T, server string) (string, error) {
	t.Helper()
	address, err := Parse(strings.Replace(server, "://", "://ana:"+password+"@", 1) + "/list.csv?key=" + token)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	_, err = address.Get(t.Context(), &text, Limits{Bytes: 1 << 20, Silence: time.Second})
	return text.String(), err
}

func TestOnlyHTTPSAndLoopbackAreTakenAndNoCredentialIsShown(t *testing.T) {
	for text, want := range map[string]string{
		"https://ana:hunter2@lists.example/a/hunter2/SDN.CSV?k=hunter2#hunter2": "https://lists.example/…/SDN.CSV",
		"https://lists.example/d/hunter2":                                       "https://lists.example/…",
		"http://127.0.0.1:81/un.xml":                                            "http://127.0.0.1:81/un.xml",
		"http://ana:hunter2@lists.example/SDN.CSV":                              "needs an https:// URL",
		"http://localhost.example/SDN.CSV":                                      "needs an https:// URL",
		"ftp://ana:hunter2@localhost/SDN.CSV":                                   "needs an https:// URL",
		"https://ana:hunter2%@lists.example/":                                   "cannot be read",
		"https://hunter2:12/3@lists.example/SDN.CSV":                            "cannot be read",
		"file:///SDN.CSV":                                                       "cannot be read",
	} {
		address, err := Parse(text)
		got := fmt.Sprint(err)
		if err == nil {
			got = address.String()
		}
		if !strings.Contains(got, want) || strings.Contains(got, password) {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestAFailureSaysWhyAndHoldsNoCredential(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"HTTP 404":       http.NotFound,
		"HTTP 503":       func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"HTTP 206":       func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusPartialContent) },
		"cut short":      func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9") },
		"limit of 1 MB":  func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.Repeat("x", 1<<20+1)) },
		"sent nothing":   func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"too many times": redirectTo("/again?key=" + token),
		"cannot be read": redirectTo("/%zz?key=" + token),
	} {
		_, err := get(t, serve(t, handler))
		got := fmt.Sprint(err)
		if !strings.Contains(got, want) || strings.Contains(got, password) || strings.Contains(got, token) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCredentialsFollowARedirectOnlyOnTheirOwnServer(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) {
		_, given, _ := r.BasicAuth()
		fmt.Fprintf(w, "password=%s referer=%s", given, r.Referer())
	}
	own := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/list.csv" {
			redirectTo("http://"+r.Host+"/moved")(w, r)
			return
		}
		echo(w, r)
	})
	for server, want := range map[string]string{
		own:                                  "password=hunter2 referer=",
		serve(t, redirectTo(serve(t, echo))): "password= referer=",
	} {
		if got, err := get(t, server); got != want || err != nil {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
}

func TestHTTPSIsVerifiedAndNeverLeft(t *testing.T) {
	plain := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") })
	secure := httptest.NewUnstartedServer(redirectTo(plain))
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()
	if _, err := get(t, secure.URL); !strings.Contains(fmt.Sprint(err), "certificate") {
		t.Errorf("an unknown certificate gives %v", err)
	}
	client.Transport = secure.Client().Transport
	defer func() { client.Transport = nil }()
	if _, err := get(t, secure.URL); !strings.Contains(fmt.Sprint(err), "not HTTPS") {
		t.Errorf("a step down gives %v", err)
	}
}
