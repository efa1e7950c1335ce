// "Near me": the browser's position, as moves.
const POSITION = "(distance)";
const DECIMALS = 3; // about 100 m, which is enough to rank by and does not give away a door
const OTHERWISE = "You can name a place instead.";

function refusal(error) {
  if (!isSecureContext) return `Your browser tells its location only to pages served over HTTPS. ${OTHERWISE}`;
  if (error.code === error.PERMISSION_DENIED) return `This page may not use your location. Allow that in your browser, and try again. ${OTHERWISE}`;
  return `Your browser could not find where you are. ${OTHERWISE}`;
}

// Ask the browser for its position, and return the moves that list the nearest items.
export async function nearMeMoves() {
  const { coords } = await new Promise((resolve, reject) => {
    const options = { timeout: 15_000, maximumAge: 60_000 };
    navigator.geolocation.getCurrentPosition(resolve, (error) => reject(new Error(refusal(error))), options);
  });
  const point = [coords.latitude, coords.longitude].map((degrees) => degrees.toFixed(DECIMALS));
  return [
    { act: "provide_constrain", attribute: POSITION, any_of: [`point ${point} (me)`] },
    { act: "ask_best", attribute: POSITION, direction: "less" },
    { act: "ask_list" },
  ];
}
