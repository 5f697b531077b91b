package cli

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"namesake/app/serve/webhooks"
	"namesake/app/serve/webhooks/webhookstest"
)

func TestAWebhookIsAddedTestedRekeyedAndRemoved(t *testing.T) {
	withCustomers(t)
	receiver := webhookstest.New(t)
	run(t, "webhooks", "add", receiver.URL).exits(exitUsage).warns("needs a bank")
	added := pipe(t, receiver.URL+"/in?key=hunter2\n", "webhooks", "add", "--bank", "bank", "--json", "-").exits(exitDone)
	var hook webhooks.Keyed
	if err := json.Unmarshal([]byte(added.stdout), &hook); err != nil {
		t.Fatal(err)
	}
	run(t, "webhooks", "add", "--bank", "bnak", receiver.URL).exits(exitDone).prints("whsec_").warns("check the spelling")
	run(t, "webhooks", "test", hook.ID).exits(exitDone).prints("accepted")
	if m := receiver.Messages()[0]; !m.IsSignedBy(hook.Secret) || m.Request.RequestURI != "/in?key=hunter2" {
		t.Errorf("the receiver got %v", m.Request)
	}
	receiver.AnswerWith(http.StatusUnauthorized)
	run(t, "webhooks", "test", hook.ID).exits(exitFailed).warns("401")
	run(t, "webhooks", "rekey", hook.ID).exits(exitDone).prints("whsec_")
	run(t, "sources", "rename", "bank", "harbor").exits(exitDone)
	shown := run(t, "webhooks", "list").exits(exitDone).prints(hook.ID, receiver.URL).stdout +
		run(t, "status").exits(exitDone).prints("2 webhooks", "now under harbor", "\n            The records").stdout
	run(t, "webhooks", "send").exits(exitDone)
	run(t, "webhooks", "remove", hook.ID).exits(exitDone)
	run(t, "webhooks", "remove", hook.ID).exits(exitFailed).warns("no such webhook")
	shown += run(t, "audit", "--action", "webhook").prints("Added", "Tested", "Replaced", "Listed", "Removed").stdout
	if strings.Contains(shown, "hunter2") || strings.Contains(shown, "whsec_") {
		t.Errorf("a credential is shown in %s", shown)
	}
}
