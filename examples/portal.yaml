version: "1.0"
gates:
  signed-in:
    description: The request carries a token that this marina signed and that has not expired.
    type: auth
    anchors:
      - marina/access/gates.py#signed_in
  booking-owner:
    description: The booking belongs to the caller. The harbour office may act for anyone.
    type: ownership
    depends-on: ["^signed-in"]
    anchors:
      - marina/access/gates.py#booking_owner
  harbour-office:
    description: The caller works in the harbour office.
    type: role
    depends-on: ["^signed-in"]
    anchors:
      - marina/access/gates.py#harbour_office
routes:
  GET /berths: []
  POST /bookings: [^signed-in]
  POST /bookings/:id/pay: [^signed-in, ^booking-owner]
  DELETE /bookings/:id: [^signed-in, ^booking-owner]
  GET /arrivals: [^signed-in, ^harbour-office]
