package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/logs/caller"
	"namesake/app/onfile"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/app/serve/service"
	"namesake/matching/record"
)

func deskOn(t *testing.T, token string, handler http.HandlerFunc) (context.Context, *app.Desk) {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	desk, err := Open(server.URL+"/", token)
	if err != nil {
		t.Fatal(err)
	}
	return caller.With(t.Context(), caller.Caller{User: "me"}), desk
}

func TestEachMethodOfADeskHasARouteOfItsOwn(t *testing.T) {
	asked := make(chan string, 1)
	ctx, desk := deskOn(t, "token", func(w http.ResponseWriter, r *http.Request) {
		asked <- r.Method + " " + r.URL.Path
		w.WriteHeader(http.StatusTeapot)
	})
	// These routes take columns, for callers that are not Namesake.
	users := map[string]string{"POST /v1/match": "others", "POST /v1/match/batch": "others", "POST /v1/records": "others"}
	for method := range reflect.TypeFor[*app.Desk]().Methods() {
		// The last three are other ways to the routes of Put, Check and Refer.
		if slices.Contains([]string{"Close", "Handle", "PutRows", "CheckApplication", "ReferCustomer"}, method.Name) {
			continue
		}
		desk.Handler.(*Client).private = method.Name == "Backup" // which only a store's holder takes
		arguments := []reflect.Value{reflect.ValueOf(ctx)}
		for i := 2; i < method.Type.NumIn(); i++ {
			argument := reflect.New(method.Type.In(i)).Elem()
			if argument.Kind() == reflect.Slice {
				argument = reflect.MakeSlice(argument.Type(), 1, 1)
			}
			if argument.Type() == reflect.TypeFor[onfile.PutRequest]() {
				argument = reflect.ValueOf(onfile.PutRequest{Records: make([]onfile.Row, 1)})
			}
			arguments = append(arguments, argument)
		}
		if method.Type.IsVariadic() {
			arguments = arguments[:len(arguments)-1]
		}
		results := reflect.ValueOf(desk).MethodByName(method.Name).Call(arguments)
		if err, _ := reflect.TypeAssert[error](results[len(results)-1]); !errors.Is(err, ErrNoAnswer) {
			t.Fatalf("%s gave %v", method.Name, err)
		}
		route := <-asked
		if users[route] != "" {
			t.Errorf("%s and %s share %s", method.Name, users[route], route)
		}
		users[route] = method.Name
	}
	for _, route := range api.Routes {
		if users[route.Method+" "+route.Path] == "" {
			t.Errorf("no method uses %s", route.Path)
		}
	}
}

func TestWhatIsTooMuchForOneRequestGoesInSeveral(t *testing.T) {
	store := app.OpenMemory()
	operator := access.Grant{Caller: caller.Caller{User: "me"}, Role: access.Operator}
	issued, err := store.IssueToken(caller.With(t.Context(), caller.Product), operator)
	if err != nil {
		t.Fatal(err)
	}
	ctx, desk := deskOn(t, issued.Token, service.Handler(store, service.Options{}).ServeHTTP)
	records := make([]record.Record, 20)
	for i := range records {
		note := record.Column{Name: "note", Value: strings.Repeat("x", 1<<20)}
		records[i] = record.Record{Source: "A", ID: fmt.Sprint(i), Other: []record.Column{note}}
	}
	records[17].BirthDate = "1990-13-45"
	result, err := desk.Put(ctx, records)
	status, _ := desk.Status(ctx)
	if err != nil || status.Records != len(records) || len(result.Problems) != 1 || result.Problems[17] == nil {
		t.Errorf("stored %d with %+v, %v", status.Records, result, err)
	}
	applicants, keys := make([]record.Applicant, api.MostApplicants+1), make([]string, api.MostApplicants+1)
	for i := range applicants {
		applicants[i].ID, keys[i] = fmt.Sprint(i), fmt.Sprint(i)
	}
	answers, err := desk.Check(ctx, applicants, check.Options{Keys: keys})
	if err != nil || len(answers) != len(applicants) ||
		answers[api.MostApplicants].ApplicantID != keys[api.MostApplicants] {
		t.Errorf("%d answers, %v", len(answers), err)
	}
}

func TestItWaitsWhenToldToSlowDown(t *testing.T) {
	var requests atomic.Int32
	ctx, desk := deskOn(t, "token", func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 1 {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
			fmt.Fprint(w, `{"error": "slow down", "code": "too_fast"}`)
			return
		}
		fmt.Fprint(w, `[]`)
	})
	if _, err := desk.Referrals(ctx); err != nil || requests.Load() != 2 {
		t.Errorf("%v after %d requests", err, requests.Load())
	}
}

func TestSomethingElseAtTheURLIsNeverAnAnswer(t *testing.T) {
	for _, reply := range []string{"<html>Sign in</html>", "{}", "null", "moved"} {
		ctx, desk := deskOn(t, "token", func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/elsewhere" {
				t.Error("a redirect was followed")
			} else if reply == "moved" {
				http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
			}
			_, _ = io.WriteString(w, reply)
		})
		_, checking := desk.Check(ctx, make([]record.Applicant, 1), check.Options{})
		if _, err := desk.Status(ctx); !errors.Is(err, ErrNoAnswer) || !errors.Is(checking, ErrNoAnswer) {
			t.Errorf("%s gave %v and %v", reply, err, checking)
		}
	}
}

// Open sends nothing, so none of these is contacted.
func TestAddressesThatWouldExposeATokenAreRefused(t *testing.T) {
	for _, address := range []string{
		"http://namesake.invalid", "https://me:nsk_A@127.0.0.1", "https://127.0.0.1?token=nsk_A", "https://",
	} {
		if _, err := Open(address, "token"); err == nil || strings.Contains(err.Error(), "nsk_") {
			t.Errorf("%s gave %v", address, err)
		}
	}
}
