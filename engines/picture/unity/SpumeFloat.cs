// Floats the Rigidbody that it is under. Give a boat one near each corner.
using UnityEngine;

namespace SPUME_BAKE
{
    public class SpumeFloat : MonoBehaviour
    {
        // Water lifts a float that is far under it by no more than this many times its share of the weight.
        const float MostLift = 3f;

        public SpumeOcean ocean;
        [Tooltip("How far under the surface it rests, in metres."), Min(0.01f)]
        public float draft = 0.3f;
        [Tooltip("How quickly the water stops it bobbing, in 1/s."), Min(0f)]
        public float damping = 3f;

        Rigidbody body;
        int count;

        void Start()
        {
            body = GetComponentInParent<Rigidbody>();
            count = body == null ? 0 : body.GetComponentsInChildren<SpumeFloat>().Length;
        }

        void FixedUpdate()
        {
            if (body == null || ocean == null) return;
            Vector3 position = transform.position;
            float sunk = Mathf.Clamp((ocean.HeightAt(position) - position.y) / draft, 0f, MostLift);
            Vector3 drag = body.GetPointVelocity(position) * (Mathf.Min(sunk, 1f) * damping);
            body.AddForceAtPosition((Physics.gravity * sunk + drag) * (-body.mass / count), position);
        }
    }
}
