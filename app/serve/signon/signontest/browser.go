package signontest

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
)

// Browser keeps cookies, follows redirects and fills in the provider's forms. It loads nothing that a page refers to.
type Browser struct{ client http.Client }

// NewBrowser returns a browser that the provider has never seen.
func NewBrowser() *Browser {
	jar, _ := cookiejar.New(nil) // It fails only with options.
	return &Browser{http.Client{Jar: jar}}
}

var (
	formAction  = regexp.MustCompile(`<form[^>]* action="([^"]+)"`)
	hiddenInput = regexp.MustCompile(`<input type="hidden" name="([^"]+)" value="([^"]*)"`)
	cancelLink  = regexp.MustCompile(`href="([^"]+/abort)"`)
)

// SignIn opens an address, gives a login wherever one is asked for, agrees to the rest, and returns the last page.
func (b *Browser) SignIn(address, login string) (string, error) {
	const mostForms = 4
	page, err := read(b.client.Get(address)) //nolint:bodyclose // read closes it
	for range mostForms {
		action := formAction.FindStringSubmatch(page)
		if err != nil || action == nil {
			return page, err
		}
		form := url.Values{}
		for _, input := range hiddenInput.FindAllStringSubmatch(page, -1) {
			form.Set(input[1], html.UnescapeString(input[2]))
		}
		if strings.Contains(page, `name="password"`) {
			form["login"], form["password"] = []string{login}, []string{"any"}
		}
		page, err = read(b.client.PostForm(html.UnescapeString(action[1]), form)) //nolint:bodyclose // as above
	}
	return "", fmt.Errorf("the provider keeps asking:\n%s", page)
}

// Cancel opens an address, presses Cancel on the provider's form, and returns the last page.
func (b *Browser) Cancel(address string) (string, error) {
	page, err := read(b.client.Get(address)) //nolint:bodyclose // read closes it
	link := cancelLink.FindStringSubmatch(page)
	if link == nil {
		return "", cmp.Or(err, fmt.Errorf("there is no way to cancel:\n%s", page))
	}
	return read(b.client.Get(html.UnescapeString(link[1]))) //nolint:bodyclose // as above
}

func read(response *http.Response, err error) (string, error) {
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }() // It was only read.
	page, err := io.ReadAll(response.Body)
	return string(page), err
}
