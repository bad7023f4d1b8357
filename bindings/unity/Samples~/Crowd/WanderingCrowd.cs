using UnityEngine;

namespace Limber.Samples
{
    /// <summary>Put it on an empty object, and choose a motion and a Humanoid prefab.</summary>
    public sealed class WanderingCrowd : MonoBehaviour
    {
        public MotionAsset motion;
        public Animator avatar;
        [Min(1)] public int count = 200;
        public float radius = 20;

        HumanoidJoints[] copies;
        Crowd crowd;

        void LateUpdate()
        {
            if (crowd == null) Gather();
            for (int index = 0; index < crowd.Count; ++index)
            {
                if (!crowd[index].IsUnderWay) crowd[index].GoTo(AnySpot(), Random.Range(0.9f, 1.6f));
            }
            if (Camera.main != null) crowd.ChooseDetail(Camera.main.transform.position);
            crowd.Update(Time.deltaTime);
            for (int index = 0; index < crowd.Count; ++index) crowd.Apply(index, copies[index]);
        }

        void Gather()
        {
            copies = new HumanoidJoints[count];
            for (int index = 0; index < count; ++index)
            {
                Animator copy = Instantiate(avatar);
                copies[index] = new HumanoidJoints(copy);
                copy.enabled = false;
            }
            crowd = new Crowd(motion, copies[0], count);
            for (int index = 0; index < count; ++index) crowd[index].Teleport(AnySpot(), Random.Range(0f, 360f));
        }

        void OnDisable()
        {
            if (crowd == null) return;
            crowd.Dispose();
            crowd = null;
            foreach (HumanoidJoints copy in copies)
            {
                if (copy.Root != null) Destroy(copy.Root.gameObject);
            }
        }

        Vector3 AnySpot() =>
            transform.position + Quaternion.Euler(0, Random.Range(0f, 360f), 0) * Vector3.forward * Random.Range(0, radius);
    }
}
