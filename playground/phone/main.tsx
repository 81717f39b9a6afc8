import { render } from "preact";
import "../ui/theme.css";
import { ArtContext } from "../table/art.ts";
import { PHONE_ART } from "./art.ts";
import { Phone } from "./Phone.tsx";
import { joinTable } from "./state.ts";

joinTable();
render(
  <ArtContext.Provider value={PHONE_ART}>
    <Phone />
  </ArtContext.Provider>,
  document.getElementById("phone") as HTMLElement,
);
