// Changes the page's language, and saves it for the person who chose it.
//
// At a dealer change, the newcomer often touches the language first, while the last dealer is still signed in. So a
// choice stays in `saved.languageChoice` until the next tap, and a sign-in that comes sooner takes it over.

import { request } from "./api.js";
import { refresh } from "./queue.js";
import { save, saved, ui } from "./store.js";

const HANDOVER_MS = 60_000;

const saveForTheDealer = (language) => request("PATCH", "", { language });

export async function chooseLanguage(language) {
  const isSignedIn = saved.token && saved.dealer && !saved.dealer.unverified && !ui.changingDealer;
  const earlier = openChoice();
  const choice = { was: earlier?.was ?? saved.language, isSaved: Boolean(isSignedIn || earlier?.isSaved), at: Date.now() };
  save({ language, languageChoice: choice });
  if (isSignedIn) await saveForTheDealer(language);
  refresh();
}

function openChoice() {
  const choice = saved.languageChoice;
  return choice && (!choice.isSaved || Date.now() - choice.at < HANDOVER_MS) ? choice : null;
}

/** Give the outgoing dealer their own language back, if a choice that was not theirs was saved for them. */
export async function beforeSignIn() {
  const choice = openChoice();
  if (choice?.isSaved && (await saveForTheDealer(choice.was))) choice.isSaved = false;
}

export async function afterSignIn(dealer) {
  const choice = openChoice();
  save({ language: choice ? saved.language : (dealer?.language ?? saved.language), languageChoice: null });
  if (choice) await saveForTheDealer(saved.language);
  refresh(); // a request in flight may be answered in the last dealer's language
}

/** Go back to the language of the dealer who stays, after a sign-in was canceled. */
export function dropChoice() {
  const choice = openChoice();
  if (choice && !choice.isSaved) save({ language: choice.was, languageChoice: null });
  refresh();
}
